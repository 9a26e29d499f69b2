package effectledger.projections.history;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.store.Chunks;
import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.projections.history.blocks.Block;
import effectledger.projections.history.blocks.Block.Hashes;
import effectledger.projections.history.blocks.Tail;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.MatchSummary;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The heads, events and checkpoints of one partition's matches, as its writer and its readers both read them. An open
 * match's newest are in its {@link Tail}, and the rest in the store.
 */
final class EventBlocks {
    private static final int CHUNK_BYTES = 512 * 1024;

    private final Store store;
    private final TopicCodec<Event> codec;
    private final ConcurrentMap<String, Tail> tails;

    EventBlocks(Store store, TopicCodec<Event> codec, ConcurrentMap<String, Tail> tails) {
        this.store = store;
        this.codec = codec;
        this.tails = tails;
    }

    /** The caller's own, to change and save. */
    Optional<HistoryHead> head(String match) {
        Tail tail = tails.get(match);
        return tail != null
                ? Optional.of(Heads.copy(tail.head()))
                : store.get(HistoryKeys.HEADS.and(match)).map(HistoryKeys.HEAD::decode);
    }

    /** Stores it with the events of the match's tail. The tail goes last, so a reader who misses it finds them stored. */
    void saveHead(HistoryHead head) {
        String match = head.getStored().getMatch();
        Tail tail = tails.get(match);
        if (tail != null) {
            addBlock(match, tail.events());
        }
        store.put(HistoryKeys.HEADS.and(match), HistoryKeys.HEAD.encode(head));
        tails.remove(match);
    }

    void deleteHead(String match) {
        store.delete(HistoryKeys.HEADS.and(match));
        tails.remove(match);
    }

    @Nullable
    Tail tail(String match) {
        return tails.get(match);
    }

    /** Shows readers what the store does not have. */
    void setTail(Tail tail) {
        tails.put(tail.head().getStored().getMatch(), tail);
    }

    Optional<MatchSummary> shown(String match) {
        return head(match).map(HistoryHead::getShown);
    }

    /** The events between two seqs, both included, as far as no block is missing. Only those that are taken are decoded. */
    Stream<Event> events(String match, long fromSeq, long toSeq) {
        return events(match, fromSeq, toSeq, Hashes.ALL);
    }

    Stream<Event> events(String match, long fromSeq, long toSeq, Hashes hashes) {
        return StreamSupport.stream(new Consecutive(match, Math.max(1, fromSeq), toSeq, hashes), false);
    }

    /** Deletes a match's blocks and checkpoints. A reader meanwhile finds less, and never a part of a checkpoint. */
    Step drop(String match) {
        return Stream.of(
                        HistoryKeys.CHECKPOINTS_BY_SEQ,
                        HistoryKeys.CHECKPOINTS_BY_TIME,
                        HistoryKeys.CHECKPOINTS,
                        HistoryKeys.BLOCKS)
                .map(table -> MatchRemoval.clear(store, table.and(match)))
                .reduce(Step.NONE, Step::then);
    }

    /** Stores a match's newest events, which include those of its tail. */
    void addBlock(String match, Block block) {
        if (!block.isEmpty()) {
            store.put(
                    HistoryKeys.BLOCKS.and(match).and(block.lastSeq()),
                    store.level().isFirst() ? block.plain() : block.packed());
            tails.computeIfPresent(match, (unused, tail) -> tail.with(tail.head(), Block.after(block.lastSeq())));
        }
    }

    /** Stores a checkpoint in chunks, and gives its size. The keys that lead to it come last, so it is found whole. */
    long addCheckpoint(Checkpoint checkpoint) {
        MatchHeader header = checkpoint.getHeader();
        String match = header.getMatch();
        byte[] whole = store.asStored(HistoryKeys.CHECKPOINT.encode(checkpoint));
        long position = 0;
        for (byte[] chunk : Chunks.of(whole, CHUNK_BYTES)) {
            store.put(HistoryKeys.CHECKPOINTS.and(match).and(header.getSeq()).and(position++), chunk);
        }
        store.mark(HistoryKeys.CHECKPOINTS_BY_SEQ.and(match).and(header.getSeq()));
        store.mark(HistoryKeys.CHECKPOINTS_BY_TIME
                .and(match)
                .and(header.getTMicros())
                .and(header.getSeq()));
        return whole.length;
    }

    Optional<Checkpoint> checkpointBeforeSeq(String match, long seq) {
        return lastUpTo(HistoryKeys.CHECKPOINTS_BY_SEQ.and(match), seq)
                .flatMap(parts -> checkpoint(parts.text(), parts.number()));
    }

    Optional<Checkpoint> checkpointBeforeTime(String match, long tMicros) {
        return lastUpTo(HistoryKeys.CHECKPOINTS_BY_TIME.and(match), tMicros).flatMap(parts -> {
            parts.text();
            parts.number();
            return checkpoint(match, parts.number());
        });
    }

    private Optional<StoreKey.Parts> lastUpTo(StoreKey index, long bound) {
        return store.scanBack(index, index.and(bound).end()).findFirst().map(Store.Entry::parts);
    }

    private Optional<Checkpoint> checkpoint(String match, long seq) {
        byte[] whole = Chunks.join(
                store.scan(HistoryKeys.CHECKPOINTS.and(match).and(seq)).map(Store.Entry::value));
        // Asked afterwards: this key is dropped before any chunk.
        return store.get(HistoryKeys.CHECKPOINTS_BY_SEQ.and(match).and(seq))
                .map(stillThere -> HistoryKeys.CHECKPOINT.decode(whole));
    }

    private final class Consecutive extends Spliterators.AbstractSpliterator<Event> {
        private final String match;
        private final long toSeq;
        private final Hashes hashes;
        private long nextSeq;
        private Iterator<Store.Entry> entries = Collections.emptyIterator();
        private Iterator<Event> events = Collections.emptyIterator();

        Consecutive(String match, long fromSeq, long toSeq, Hashes hashes) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.match = match;
            this.nextSeq = fromSeq;
            this.toSeq = toSeq;
            this.hashes = hashes;
        }

        @Override
        public boolean tryAdvance(Consumer<? super Event> action) {
            if (nextSeq > toSeq) {
                return false;
            }
            if (!events.hasNext()) {
                Block block = nextBlock();
                if (block == null || !block.has(nextSeq)) {
                    return false;
                }
                events = block.events(nextSeq, hashes, codec::readOwn);
            }
            nextSeq++;
            action.accept(events.next());
            return true;
        }

        private @Nullable Block nextBlock() {
            Tail tail = tails.get(match);
            if (tail != null && tail.events().has(nextSeq)) {
                entries = Collections.emptyIterator();
                return tail.events();
            }
            // A tail may have been stored since the last scan ended.
            if (!entries.hasNext()) {
                StoreKey blocks = HistoryKeys.BLOCKS.and(match);
                entries = store.scan(blocks.and(nextSeq), blocks.end()).iterator();
            }
            if (!entries.hasNext()) {
                return null;
            }
            Store.Entry entry = entries.next();
            StoreKey.Parts parts = entry.parts();
            parts.text();
            return Block.read(parts.number(), entry.value());
        }
    }
}
