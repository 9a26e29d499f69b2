package effectledger.projections.history;

import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.ObjLongConsumer;

/**
 * Events that came before what they follow. A trimmed topic may begin in the middle of a match, and only the archive has
 * the rest. A partition cannot be paused, so they wait in the store until the manifest has been applied.
 */
final class ParkedEvents {
    private final Store store;

    ParkedEvents(Store store) {
        this.store = store;
    }

    void add(long offset, long arrivedAt, byte[] value) {
        store.put(HistoryKeys.PARKED.and(offset).and(arrivedAt), value);
    }

    /** Hands each on with its arrival, in the topic's order. It ends only once none is left, and at that moment runs an action. */
    Step release(ObjLongConsumer<byte[]> filing, Runnable atTheEnd) {
        return new Step() {
            private Iterator<Store.Entry> parked = Collections.emptyIterator();

            @Override
            public boolean advance() {
                if (!parked.hasNext()) {
                    parked = store.scan(HistoryKeys.PARKED).iterator();
                }
                if (!parked.hasNext()) {
                    atTheEnd.run();
                    return false;
                }
                Store.Entry entry = parked.next();
                StoreKey.Parts parts = entry.parts();
                parts.number();
                filing.accept(entry.value(), parts.number());
                store.put(entry.key(), null);
                return true;
            }
        };
    }
}
