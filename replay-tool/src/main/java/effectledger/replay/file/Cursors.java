package effectledger.replay.file;

import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Bridges a cursor, which gives null at its end, to a stream that reads nothing ahead. */
public final class Cursors {
    private Cursors() {}

    public static <T> Stream<T> stream(Supplier<@Nullable T> cursor) {
        Spliterator<T> items = new Spliterators.AbstractSpliterator<>(Long.MAX_VALUE, Spliterator.ORDERED) {
            @Override
            public boolean tryAdvance(Consumer<? super T> action) {
                T item = cursor.get();
                if (item != null) {
                    action.accept(item);
                }
                return item != null;
            }
        };
        return StreamSupport.stream(items, false);
    }
}
