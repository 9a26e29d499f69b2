package effectledger.projections.history;

import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ended matches of one partition whose results have yet to be worked out.
 *
 * <p>A store and the results topic may each be older than the other: release 0.1.0 left matches with no results, and a
 * rebuild leaves results with no store. So the two are first reconciled, once for each pair of them. Every ended match
 * becomes owed, and every result in the topic is noted so that it is not sent again.
 */
final class OwedResults implements AutoCloseable {
    /** The store has them all. Keeping some in memory spares each commit a scan across deleted marks. */
    private static final int MOST_QUEUED = 1_000;

    private final Store store;
    private final ResultsTopic topic;
    private final int partition;
    private final Retries retries;
    private final Queue<String> queue = new ArrayDeque<>();
    private boolean moreInStore = true;
    private volatile boolean reconciled;
    private @Nullable Reconciling reconciling;

    OwedResults(Store store, ResultsTopic topic, int partition, Retries retries) {
        this.store = store;
        this.topic = topic;
        this.partition = partition;
        this.retries = retries;
        reconciled = store.get(HistoryKeys.RECONCILED.and(topic.id())).isPresent();
    }

    void add(String match) {
        store.mark(HistoryKeys.OWED.and(match));
        if (reconciled && queue.size() < MOST_QUEUED) {
            queue.add(match);
        } else {
            moreInStore = true;
        }
    }

    boolean isReconciled() {
        return reconciled;
    }

    /** Whether an ended match's result may have yet to be sent. Any thread may ask. */
    boolean includes(String match) {
        return !reconciled || store.get(HistoryKeys.OWED.and(match)).isPresent();
    }

    /** Takes one small step. A task that is closed halfway begins again, which does no harm. */
    void reconcile() {
        if (reconciling == null) {
            reconciling = new Reconciling();
        }
        if (!reconciling.step()) {
            store.mark(HistoryKeys.RECONCILED.and(topic.id()));
            reconciled = true;
            close();
        }
    }

    /** The next match. It stays the next until it is {@linkplain #settle settled}. */
    Optional<String> next() {
        if (queue.isEmpty() && moreInStore) {
            store.scan(HistoryKeys.OWED)
                    .limit(MOST_QUEUED)
                    .forEach(entry -> queue.add(entry.parts().text()));
            moreInStore = queue.size() == MOST_QUEUED;
        }
        return Optional.ofNullable(queue.peek());
    }

    /** Strikes off the next match, and says whether the topic lacks its result. */
    boolean settle() {
        String match = queue.remove();
        store.delete(HistoryKeys.OWED.and(match));
        return !wasPublished(match);
    }

    /** It can be asked once. */
    private boolean wasPublished(String match) {
        boolean published = store.get(published(match)).isPresent();
        if (published) {
            store.delete(published(match));
        }
        return published;
    }

    @Override
    public void close() {
        if (reconciling != null) {
            reconciling.inTopic.close();
            reconciling = null;
        }
    }

    private StoreKey published(String match) {
        return HistoryKeys.PUBLISHED.and(topic.id()).and(match);
    }

    private final class Reconciling {
        private final Stream<String> inTopic = retries.until(() -> topic.matchesIn(partition));
        private final Iterator<String> published = inTopic.iterator();
        private final Iterator<Store.Entry> heads =
                store.scan(HistoryKeys.HEADS).iterator();

        /** Returns false once there is nothing left to read. */
        boolean step() {
            if (published.hasNext()) {
                store.mark(published(published.next()));
            } else if (heads.hasNext()) {
                HistoryHead head = HistoryKeys.HEAD.decode(heads.next().value());
                MatchSummary match = head.getStored();
                if (Heads.archivedWhole(head).isPresent()) {
                    wasPublished(match.getMatch());
                } else if (match.getEnded()) {
                    add(match.getMatch());
                }
            } else {
                return false;
            }
            return true;
        }
    }
}
