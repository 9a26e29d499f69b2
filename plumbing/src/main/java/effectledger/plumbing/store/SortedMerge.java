package effectledger.plumbing.store;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Sorted streams as one, read no further than needed. */
public final class SortedMerge<T> extends Spliterators.AbstractSpliterator<T> {
    private record Head<T>(T value, Iterator<T> rest) {}

    private final PriorityQueue<Head<T>> heads;

    private SortedMerge(Comparator<T> order) {
        super(Long.MAX_VALUE, ORDERED);
        heads = new PriorityQueue<>(Comparator.comparing(Head::value, order));
    }

    public static <T> Stream<T> of(List<Stream<T>> sorted, Comparator<T> order) {
        SortedMerge<T> merge = new SortedMerge<>(order);
        sorted.forEach(stream -> merge.advance(stream.iterator()));
        return StreamSupport.stream(merge, false);
    }

    @Override
    public boolean tryAdvance(Consumer<? super T> action) {
        Head<T> first = heads.poll();
        if (first == null) {
            return false;
        }
        advance(first.rest());
        action.accept(first.value());
        return true;
    }

    private void advance(Iterator<T> rest) {
        if (rest.hasNext()) {
            heads.add(new Head<>(rest.next(), rest));
        }
    }
}
