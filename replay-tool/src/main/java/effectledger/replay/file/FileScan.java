package effectledger.replay.file;

import effectledger.replay.DamagedFight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.FightClosing;
import effectledger.schemas.FightEntry;
import effectledger.schemas.FightIndex;
import effectledger.schemas.FightOpening;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a fight file from front to back as it lies, believing neither its index nor its events' numbers. That lets a
 * check name the event that was altered, and say how far a cut-off file goes. Ask in this order: {@link #opening()},
 * {@link #events()}, {@link #closing()}, {@link #checkWhole()}. Each throws {@link DamagedFight} at what it cannot read.
 */
public final class FileScan implements AutoCloseable {
    private final Container container;
    private final IndexBuilder indexBuilder;
    private final Entries entries;
    private @Nullable FightOpening opening;
    private @Nullable FightEntry peeked;
    private @Nullable Event last;
    private boolean strayCheckpoint;

    /** @throws DamagedFight if the file does not even begin as a fight file */
    public FileScan(Path path) {
        this(FightBytes.of(path), 1);
    }

    /** @param firstSeq 1, unless the file is a later part of a fight */
    public FileScan(FightBytes bytes, long firstSeq) {
        this(Container.of(bytes), firstSeq);
    }

    FileScan(Container container, long firstSeq) {
        this.indexBuilder = new IndexBuilder(firstSeq - 1);
        this.container = container;
        this.entries = new Entries(
                container, container.firstBlock(), block -> indexBuilder.block(block.offset(), block.crc()));
    }

    public FightOpening opening() {
        if (opening == null) {
            opening = peek().getOpening();
            peeked = null;
        }
        if (opening == null) {
            throw container.damaged("it does not begin with its rules");
        }
        return opening;
    }

    /** The events not yet read. Closing the stream does not close the scan. */
    public Stream<Event> events() {
        opening();
        return Cursors.stream(this::nextEvent);
    }

    /** Takes the checkpoint that directly follows the event read last, if there is one. */
    public @Nullable Checkpoint checkpoint() {
        Checkpoint checkpoint = peek().getCheckpoint();
        if (checkpoint != null) {
            peeked = null;
        }
        return checkpoint;
    }

    /** The closing entry, after any events not yet read. */
    public FightClosing closing() {
        events().forEach(event -> {});
        FightClosing closing = peek().getClosing();
        if (closing == null) {
            throw container.damaged("it holds rules twice");
        }
        return closing;
    }

    /** Checks that nothing follows the closing entry, that its hash and index are true, and that every checkpoint was taken. */
    public void checkWhole() {
        FightClosing closing = closing();
        long closingOffset = entries.blockOffset();
        if (entries.next() != null) {
            throw container.damaged("entries follow its closing entry");
        }
        if (last == null || !closing.getLastHash().equals(last.getHash())) {
            throw container.damaged("its closing entry holds another hash than its last event");
        }
        try (Blocks blocks = new Blocks(container)) {
            // A reader that seeks finds the closing from the end. It must find this one, not one hidden in its block.
            if (blocks.lastOffset() != closingOffset) {
                throw container.damaged("its last block holds another block");
            }
        }
        if (strayCheckpoint) {
            throw container.damaged("it holds a checkpoint where none can be");
        }
        if (IndexBuilder.describes(closing, container)
                && !(closing.getIndex().equals(index()) && closing.getCrc() == IndexBuilder.crcOf(closing))) {
            throw container.damaged("its index does not describe its bytes");
        }
    }

    long eventsRead() {
        return indexBuilder.events();
    }

    /** The index of what has been read. */
    FightIndex index() {
        return indexBuilder.index(container.sync(), container.headerCrc());
    }

    private @Nullable Event nextEvent() {
        while (checkpoint() != null) {
            strayCheckpoint = true;
        }
        Event event = peek().getEvent();
        if (event != null) {
            peeked = null;
            last = event;
        }
        return event;
    }

    private FightEntry peek() {
        if (peeked == null) {
            peeked = entries.next();
            if (peeked == null) {
                throw container.cutOff();
            }
            indexBuilder.entry(peeked);
        }
        return peeked;
    }

    @Override
    public void close() {
        entries.close();
    }
}
