package effectledger.replay.file;

import static org.apache.avro.file.DataFileConstants.SYNC_SIZE;

import effectledger.schemas.binary.Input;
import effectledger.schemas.binary.Malformed;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads and unpacks a container's blocks, one at a time, within {@link Container#LARGEST_BLOCK}. */
final class Blocks implements AutoCloseable {
    private static final int LONGEST_PREFIX = 20;

    /** A block as it lies in the file: {@code bytes} runs from its count to the end of its sync marker. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(long offset, long entries, byte[] bytes, int payloadStart) {
        long end() {
            return offset + bytes.length;
        }

        int crc() {
            return Container.crc(bytes, bytes.length);
        }
    }

    private final Container container;
    private final FightBytes.Reader file;
    private final Inflater inflater = new Inflater(true);
    private final Input prefix = new Input();
    private byte[] unpacked = new byte[64 << 10];

    Blocks(Container container) {
        this.container = container;
        this.file = container.bytes().open();
    }

    Block at(long offset) {
        long left = container.size() - offset;
        if (offset < container.firstBlock() || left < SYNC_SIZE + 2) {
            throw container.cutOff();
        }
        byte[] head = file.read(offset, (int) Math.min(left, LONGEST_PREFIX));
        long entries = prefix.over(head, 0, head.length).readLong();
        long size = prefix.readLong();
        if (entries < 0 || size < 0 || size > Container.LARGEST_BLOCK) {
            throw new Malformed("its size is impossible");
        }
        int length = prefix.position() + (int) size + SYNC_SIZE;
        if (length > left) {
            throw container.cutOff();
        }
        byte[] bytes = file.read(offset, length);
        if (!syncAt(bytes, length - SYNC_SIZE)) {
            throw new Malformed("its sync marker is wrong");
        }
        return new Block(offset, entries, bytes, prefix.position());
    }

    /** The offset of the last block, found by looking back from the end for the marker before it. */
    long lastOffset() {
        long searchable = container.size() - container.firstBlock() + SYNC_SIZE;
        for (long window = 4096; ; window *= 4) {
            int length = (int) Math.min(Math.min(window, searchable), Container.LARGEST_BLOCK + 64);
            byte[] tail = file.read(container.size() - length, length);
            if (!syncAt(tail, length - SYNC_SIZE)) {
                throw container.cutOff();
            }
            for (int at = length - 2 * SYNC_SIZE; at >= 0; at--) {
                if (syncAt(tail, at)) {
                    return container.size() - length + at + SYNC_SIZE;
                }
            }
            if (length < window) {
                throw container.cutOff();
            }
        }
    }

    /** Points {@code input} at the block's entries. They stay there until the next call. */
    void unpack(Block block, Input input) {
        int payloadEnd = block.bytes().length - SYNC_SIZE;
        if (!container.deflated()) {
            input.over(block.bytes(), block.payloadStart(), payloadEnd);
            return;
        }
        inflater.reset();
        inflater.setInput(block.bytes(), block.payloadStart(), payloadEnd - block.payloadStart());
        int length = 0;
        try {
            while (!inflater.finished()) {
                if (length == unpacked.length) {
                    grow();
                }
                int more = inflater.inflate(unpacked, length, unpacked.length - length);
                if (more == 0 && !inflater.finished()) {
                    throw new Malformed("its packed data ends early");
                }
                length += more;
            }
        } catch (DataFormatException e) {
            throw new Malformed("it cannot be unpacked");
        }
        input.over(unpacked, 0, length);
    }

    private void grow() {
        if (unpacked.length >= Container.LARGEST_BLOCK) {
            throw new Malformed("it unpacks to more than " + (Container.LARGEST_BLOCK >> 20) + " MiB");
        }
        unpacked = Arrays.copyOf(unpacked, unpacked.length * 2);
    }

    private boolean syncAt(byte[] bytes, int at) {
        return bytes[at] == container.sync().get(0)
                && ByteBuffer.wrap(bytes, at, SYNC_SIZE).equals(container.sync());
    }

    @Override
    public void close() {
        inflater.end();
        file.close();
    }
}
