package effectledger.processor;

import effectledger.projections.kafka.Wire;
import effectledger.projections.streams.Store;
import effectledger.projections.streams.StoreKey;
import effectledger.schemas.Command;
import java.util.Optional;
import java.util.stream.Stream;

/** Commands that a task took while it was out of time, first in first out. It lives in the store. */
final class Backlog {
    private final Store store;
    private final Wire<Command> wire;
    private long first;
    private long end;

    Backlog(Store store, Wire<Command> wire) {
        this.store = store;
        this.wire = wire;
        first = positionOfFirst(store.scan(Layout.QUEUE)).orElse(0L);
        end = positionOfFirst(store.scanBack(Layout.QUEUE, Layout.QUEUE.end()))
                .map(last -> last + 1)
                .orElse(0L);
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

    private static Optional<Long> positionOfFirst(Stream<Store.Entry> entries) {
        return entries.findFirst().map(entry -> entry.parts().number());
    }
}
