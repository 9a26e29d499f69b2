package effectledger.projections.history;

import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A partition's matches in the order in which they fall due: to be archived in part, to be archived whole, or to expire.
 * A match stands in at most one queue, at a place that follows from its head.
 */
final class ArchiveQueues {
    private final Store store;
    private final EventBlocks blocks;

    ArchiveQueues(Store store, EventBlocks blocks) {
        this.store = store;
        this.blocks = blocks;
    }

    static @Nullable StoreKey placeOf(HistoryHead head) {
        MatchSummary match = head.getStored();
        Optional<StoreKey> place = Heads.archivedWhole(head).map(whole -> HistoryKeys.ARCHIVED.and(whole.getEndedAt()));
        return place.or(() -> match.getEnded()
                        ? Optional.ofNullable(head.getLastArrivedAt()).map(HistoryKeys.ENDED::and)
                        : Optional.ofNullable(head.getUnarchivedSince()).map(HistoryKeys.OPEN::and))
                .map(time -> time.and(match.getMatch()))
                .orElse(null);
    }

    /** For the writer. Null is no queue. */
    void move(@Nullable StoreKey from, @Nullable StoreKey to) {
        if (from != null && to != null && from.bytes().equals(to.bytes())) {
            return;
        }
        if (to != null) {
            store.mark(to);
        }
        if (from != null) {
            store.delete(from);
        }
    }

    /** The heads of a queue's matches up to a time, oldest first. Lazy. */
    Stream<HistoryHead> upTo(StoreKey queue, long millis) {
        return store.scan(queue, queue.and(millis).end())
                .map(entry -> headAt(entry).orElse(null))
                .filter(head -> head != null);
    }

    /** The times of a queue's matches up to a time, oldest first. It reads no heads. Lazy. */
    Stream<Long> timesUpTo(StoreKey queue, long millis) {
        return store.scan(queue, queue.and(millis).end())
                .map(entry -> entry.parts().number());
    }

    /** For the writer: gives a place to each match that was filed while archiving was off, and clears outdated ones. */
    Step fill(long nowMillis) {
        Iterator<Store.Entry> open = store.scan(HistoryKeys.OPEN).iterator();
        Iterator<Store.Entry> ended = store.scan(HistoryKeys.ENDED).iterator();
        Iterator<Store.Entry> heads = store.scan(HistoryKeys.HEADS).iterator();
        return Step.each(open, this::clearIfOutdated)
                .then(Step.each(ended, this::clearIfOutdated))
                .then(Step.each(
                        heads, entry -> blocks.head(entry.parts().text()).ifPresent(head -> enter(head, nowMillis))));
    }

    private void clearIfOutdated(Store.Entry entry) {
        if (headAt(entry).isEmpty()) {
            store.put(entry.key(), null);
        }
    }

    private Optional<HistoryHead> headAt(Store.Entry entry) {
        StoreKey.Parts parts = entry.parts();
        parts.number();
        return blocks.head(parts.text()).filter(head -> isAt(head, entry.key()));
    }

    private static boolean isAt(HistoryHead head, Bytes key) {
        StoreKey place = placeOf(head);
        return place != null && place.bytes().equals(key);
    }

    private void enter(HistoryHead head, long nowMillis) {
        if (head.getLastArrivedAt() == null && head.getArchived() == null) {
            // Release 0.1.0 kept no arrival times, so the match's own clock stands in.
            MatchSummary match = head.getStored();
            long startedAt = Math.min(nowMillis, match.getStartedAt());
            head.setUnarchivedSince(startedAt);
            head.setLastArrivedAt(Math.min(nowMillis, startedAt + match.getTMicros() / 1_000));
            blocks.saveHead(head);
        }
        move(null, placeOf(head));
    }
}
