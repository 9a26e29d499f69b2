package effectledger.projections.history;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.store.Chunks;
import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.EventBlock;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.MatchSummary;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.common.utils.Utils;

/** The events and checkpoints of one partition's matches, as its writer and its readers both read them. */
final class EventBlocks {
    private static final int CHUNK_BYTES = 512 * 1024;

    private final Store store;
    private final TopicCodec<Event> codec;

    EventBlocks(Store store, TopicCodec<Event> codec) {
        this.store = store;
        this.codec = codec;
    }

    Optional<HistoryHead> head(String match) {
        return store.get(HistoryKeys.HEADS.and(match)).map(HistoryKeys.HEAD::decode);
    }

    void saveHead(HistoryHead head) {
        store.put(HistoryKeys.HEADS.and(head.getStored().getMatch()), HistoryKeys.HEAD.encode(head));
    }

    Optional<MatchSummary> shown(String match) {
        return head(match).map(HistoryHead::getShown);
    }

    /** The events between two seqs, both included, as far as no block is missing. Only those that are taken are decoded. */
    Stream<Event> events(String match, long fromSeq, long toSeq) {
        StoreKey blocks = HistoryKeys.BLOCKS.and(match);
        Iterator<Store.Entry> entries =
                store.scan(blocks.and(fromSeq), blocks.end()).iterator();
        return StreamSupport.stream(new Consecutive(entries, Math.max(1, fromSeq), toSeq), false);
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

    void addBlock(String match, long lastSeq, List<ByteBuffer> events) {
        store.put(HistoryKeys.BLOCKS.and(match).and(lastSeq), HistoryKeys.BLOCK.encode(new EventBlock(events)));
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
        private final Iterator<Store.Entry> entries;
        private final long toSeq;
        private long nextSeq;
        private Block block = new Block(1, List.of());

        Consecutive(Iterator<Store.Entry> entries, long fromSeq, long toSeq) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.entries = entries;
            this.nextSeq = fromSeq;
            this.toSeq = toSeq;
        }

        @Override
        public boolean tryAdvance(Consumer<? super Event> action) {
            if (nextSeq <= toSeq && nextSeq > block.lastSeq() && entries.hasNext()) {
                block = Block.of(entries.next());
            }
            if (nextSeq > toSeq || nextSeq < block.firstSeq() || nextSeq > block.lastSeq()) {
                return false;
            }
            action.accept(codec.readOwn(Utils.toArray(block.events().get((int) (nextSeq++ - block.firstSeq())))));
            return true;
        }
    }

    private record Block(long firstSeq, List<ByteBuffer> events) {
        static Block of(Store.Entry entry) {
            StoreKey.Parts parts = entry.parts();
            parts.text();
            List<ByteBuffer> events = HistoryKeys.BLOCK.decode(entry.value()).getEvents();
            return new Block(parts.number() - events.size() + 1, events);
        }

        long lastSeq() {
            return firstSeq + events.size() - 1;
        }
    }
}
