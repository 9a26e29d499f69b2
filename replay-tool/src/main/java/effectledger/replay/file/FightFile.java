package effectledger.replay.file;

import effectledger.engine.Chain;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.schemas.BlockMark;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.CheckpointMark;
import effectledger.schemas.Event;
import effectledger.schemas.FightClosing;
import effectledger.schemas.FightEntry;
import effectledger.schemas.FightIndex;
import effectledger.schemas.FightOpening;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Rules;
import effectledger.schemas.binary.Malformed;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fight read from its file. Opening reads only the two ends, and each question only the blocks that it needs, every
 * one against its checksum. That catches accidents, with {@link DamagedFight}; forgery is for a verification to find.
 * It holds no handle between questions.
 */
public final class FightFile implements Fight {
    private final Container container;
    private final FightClosing closing;
    private final FightIndex index;
    private final FightOpening opening;

    private FightFile(Container container) {
        this.container = container;
        this.closing = closingOf(container);
        this.index = indexOf(container, closing);
        try (Entries entries = entriesFrom(0)) {
            FightEntry first = entries.next();
            FightOpening found = first == null ? null : first.getOpening();
            if (found == null || closing.getLastSeq() < 1) {
                throw container.damaged("it does not begin with its rules and an event");
            }
            this.opening = found;
        }
    }

    /**
     * Opens a file for questions.
     *
     * @throws DamagedFight if the file is missing, foreign or cut off, or is damaged at either end
     */
    public static FightFile open(Path path) {
        FightFile file = openPart(FightBytes.of(path));
        if (file.firstSeq() != 1) {
            throw new DamagedFight("%s: this is only a part of a match, from event %d on. Export the match whole."
                    .formatted(path, file.firstSeq()));
        }
        return file;
    }

    /** As {@link #open}, but it may be a later part of a fight, which knows of nothing before {@link #firstSeq()}. */
    public static FightFile openPart(FightBytes bytes) {
        return new FightFile(Container.of(bytes));
    }

    public FightBytes bytes() {
        return container.bytes();
    }

    /** Only for one that was opened by its path. */
    public Path path() {
        return ((LocalBytes) container.bytes()).path();
    }

    public long firstSeq() {
        return index.getBlocks().get(0).getFirstSeq();
    }

    @Override
    public String match() {
        return opening.getMatch();
    }

    @Override
    public Rules rules() {
        return opening.getRules();
    }

    @Override
    public long lastSeq() {
        return closing.getLastSeq();
    }

    /** The last event's hash in hex, as the closing entry claims it. */
    public String lastHash() {
        return Chain.hex(closing.getLastHash());
    }

    @Override
    public @Nullable FightSignature signature() {
        return closing.getSignature();
    }

    /** Whether it carries a signature, good or bad. */
    public boolean signed() {
        return closing.getSignature() != null;
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
        return checkpoint(mark -> mark.getSeq() <= seq);
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
        return checkpoint(mark -> mark.getTMicros() <= tMicros);
    }

    @Override
    public Stream<Event> events(long fromSeq) {
        long first = Math.max(1, fromSeq);
        if (first > lastSeq()) {
            return Stream.empty();
        }
        int block = Math.max(0, lastThat(index.getBlocks(), mark -> mark.getFirstSeq() <= first));
        Entries entries = entriesFrom(block);
        return Cursors.stream(new Numbered(entries, index.getBlocks().get(block).getFirstSeq(), first))
                .onClose(entries::close);
    }

    private Optional<Checkpoint> checkpoint(Predicate<CheckpointMark> early) {
        int position = lastThat(index.getCheckpoints(), early);
        if (position < 0) {
            return Optional.empty();
        }
        CheckpointMark mark = index.getCheckpoints().get(position);
        try (Entries entries = entriesFrom(mark.getBlock())) {
            for (FightEntry entry = entries.next(); entry != null; entry = entries.next()) {
                Checkpoint checkpoint = entry.getCheckpoint();
                if (checkpoint != null && checkpoint.getHeader().getSeq() == mark.getSeq()) {
                    return Optional.of(checkpoint);
                }
            }
        }
        throw container.damaged("the checkpoint after event " + mark.getSeq() + " is missing");
    }

    private Entries entriesFrom(int block) {
        List<BlockMark> blocks = index.getBlocks();
        if (block < 0 || block >= blocks.size()) {
            throw container.damaged("its index names a block that it lacks");
        }
        Iterator<BlockMark> marks = blocks.listIterator(block);
        return new Entries(container, blocks.get(block).getOffset(), read -> {
            if (read.entries() > 0 && marks.hasNext() && marks.next().getCrc() != read.crc()) {
                throw new Malformed("the checksum is wrong");
            }
        });
    }

    private static FightClosing closingOf(Container container) {
        FightClosing closing = null;
        try (Blocks blocks = new Blocks(container);
                Entries entries = new Entries(container, blocks.lastOffset(), block -> {})) {
            for (FightEntry entry = entries.next(); entry != null; entry = entries.next()) {
                closing = entry.getClosing();
            }
        }
        if (closing == null) {
            throw container.cutOff();
        }
        return closing;
    }

    private static FightIndex indexOf(Container container, FightClosing closing) {
        if (!IndexBuilder.describes(closing, container)) {
            try (FileScan scan = new FileScan(container, 1)) {
                if (scan.closing().getLastSeq() != scan.eventsRead()) {
                    throw container.damaged("its closing entry miscounts its events");
                }
                return scan.index();
            }
        }
        if (closing.getCrc() != IndexBuilder.crcOf(closing)
                || closing.getIndex().getHeaderCrc() != container.headerCrc()) {
            throw container.damaged("the checksum of its header or closing entry is wrong");
        }
        return closing.getIndex();
    }

    /** The position of the last item that passes a test which only a beginning of the list passes; -1 if none does. */
    private static <T> int lastThat(List<T> sorted, Predicate<T> test) {
        int passing = 0;
        for (int failing = sorted.size(); passing < failing; ) {
            int middle = (passing + failing) >>> 1;
            if (test.test(sorted.get(middle))) {
                passing = middle + 1;
            } else {
                failing = middle;
            }
        }
        return passing - 1;
    }

    /** The events from {@code first} to the last, held to their numbers. */
    private final class Numbered implements Supplier<@Nullable Event> {
        private final Entries entries;
        private final long first;
        private long due;

        Numbered(Entries entries, long due, long first) {
            this.entries = entries;
            this.due = due;
            this.first = first;
        }

        @Override
        public @Nullable Event get() {
            while (due <= lastSeq()) {
                FightEntry entry = entries.next();
                Event event = entry == null ? null : entry.getEvent();
                if (entry == null || (event != null && event.getSeq() != due)) {
                    throw new DamagedFight("%s: event %d is not in its place. Run verify on this file."
                            .formatted(container.name(), due));
                }
                if (event != null && due++ >= first) {
                    return event;
                }
            }
            return null;
        }
    }
}
