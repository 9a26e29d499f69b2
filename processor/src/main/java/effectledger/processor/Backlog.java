package effectledger.processor;

import effectledger.projections.kafka.Wire;
import effectledger.projections.streams.Store;
import effectledger.projections.streams.StoreKey;
import effectledger.schemas.Command;

/** Commands that a task took while it was out of time, first in first out. It lives in the store. */
final class Backlog {
    private final Store store;
    private final Wire<Command> wire;
    private long first;
    private long end;

    Backlog(Store store, Wire<Command> wire) {
        this.store = store;
        this.wire = wire;
        Positions queued = Positions.in(store, Layout.QUEUE);
        first = queued.first();
        end = queued.end();
    }

    boolean isEmpty() {
        return first == end;
    }

    void add(Received received) {
        store.put(Layout.QUEUE.and(end++), received.toStore());
    }

    Received remove() {
        StoreKey key = Layout.QUEUE.and(first++);
        Received received = Received.stored(store.get(key).orElseThrow(), wire);
        store.delete(key);
        return received;
    }
}
