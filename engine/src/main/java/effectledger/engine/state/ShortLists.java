package effectledger.engine.state;

import java.util.ArrayList;
import java.util.List;

/** Most lists in an event have one item or two. Grown this way they take a third of the memory of an {@code ArrayList}. */
public final class ShortLists {
    private ShortLists() {}

    /** The list with one more item. It must be empty or have come from here, and only the result may be used again. */
    public static <T> List<T> plus(List<T> list, T item) {
        return switch (list.size()) {
            case 0 -> List.of(item);
            case 1 -> List.of(list.get(0), item);
            default -> {
                List<T> longer = list instanceof ArrayList ? list : new ArrayList<>(list);
                longer.add(item);
                yield longer;
            }
        };
    }
}
