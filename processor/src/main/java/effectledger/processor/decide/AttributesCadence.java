package effectledger.processor.decide;

import effectledger.plumbing.store.Store;
import effectledger.processor.store.StoreKeys;
import effectledger.schemas.Event;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Holds {@code attributes} back until {@code attributes.interval} has passed. A match is never saved while it is behind,
 * so the tail tells the next task which actors may be owed a record, and one entry of the store tells it to look.
 */
final class AttributesCadence {
    private final Store store;
    private final SharedByTasks shared;
    private final long intervalMillis;
    private final Set<LiveMatch> behind = new LinkedHashSet<>();
    private boolean marked;
    private long caughtUpAt;

    AttributesCadence(Store store, SharedByTasks shared) {
        this.store = store;
        this.shared = shared;
        intervalMillis = shared.settings().attributesInterval().toMillis();
        marked = store.get(StoreKeys.BEHIND).isPresent();
    }

    /** Takes each event of the tail as a task begins, once it is folded. */
    void recovered(LiveMatch match, Event event) {
        if (marked) {
            match.projector().owe(event);
            behind.add(match);
        }
    }

    /** The first release would never publish what it found held back. */
    boolean isDue(long now) {
        return Math.abs(now - caughtUpAt) >= intervalMillis
                || shared.gate().level().isFirst();
    }

    void publish(LiveMatch match, long now) {
        behind.remove(match);
        match.projector().commit(now);
    }

    void holdBack(LiveMatch match, long now) {
        match.projector().commitWhatCannotWait(now);
        behind.add(match);
        if (!marked) {
            store.mark(StoreKeys.BEHIND);
            marked = true;
        }
    }

    void catchUp(LiveMatch match, long now) {
        if (behind.contains(match)) {
            publish(match, now);
        }
    }

    void catchUp(long now) {
        behind.forEach(match -> match.projector().commit(now));
        behind.clear();
        caughtUpAt = now;
        if (marked) {
            store.delete(StoreKeys.BEHIND);
            marked = false;
        }
    }
}
