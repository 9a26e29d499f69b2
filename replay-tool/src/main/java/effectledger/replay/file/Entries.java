package effectledger.replay.file;

import effectledger.replay.file.Blocks.Block;
import effectledger.schemas.FightEntry;
import effectledger.schemas.binary.Input;
import effectledger.schemas.binary.Malformed;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A cursor over a file's entries, from the start of some block on. */
final class Entries implements AutoCloseable {
    private final Container container;
    private final Consumer<Block> onBlock;
    private final Blocks blocks;
    private final Input input = new Input().limitedTo(Input.UNTRUSTED_HEAP_BYTES);

    private long blockOffset;
    private long nextOffset;
    private long leftInBlock;

    /** @param onBlock sees each block before it is unpacked, and may find it {@link Malformed} */
    Entries(Container container, long offset, Consumer<Block> onBlock) {
        this.container = container;
        this.onBlock = onBlock;
        this.blocks = new Blocks(container);

        this.nextOffset = offset;
    }

    /** The next entry; null at the end of the file. */
    @Nullable
    FightEntry next() {
        try {
            while (leftInBlock == 0) {
                if (!input.atEnd()) {
                    throw new Malformed("it holds more than its entries");
                }
                if (nextOffset == container.size()) {
                    return null;
                }
                enterBlock();
            }
            leftInBlock--;
            return checked(input.read(new FightEntry(), container.vintage()));
        } catch (Malformed e) {
            throw container.damaged("in the block at byte " + blockOffset + ", " + e.getMessage());
        }
    }

    /** Where the block of the entry read last begins. */
    long blockOffset() {
        return blockOffset;
    }

    private void enterBlock() {
        blockOffset = nextOffset;
        Block block = blocks.at(blockOffset);
        onBlock.accept(block);
        blocks.unpack(block, input);
        leftInBlock = block.entries();
        nextOffset = block.end();
    }

    private static FightEntry checked(FightEntry entry) {
        if (Long.bitCount(entry.fieldsSet()) != 1) {
            throw new Malformed("an entry does not hold exactly one thing");
        }
        return entry;
    }

    @Override
    public void close() {
        blocks.close();
    }
}
