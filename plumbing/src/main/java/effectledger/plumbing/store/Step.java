package effectledger.plumbing.store;

import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work on a store that may be too much for one transaction, and so is done a little at a time, on its stream thread. */
@FunctionalInterface
public interface Step {
    Step NONE = () -> false;

    /** Does a little, and says whether there may be more to do. Once it has said no, it is not asked again. */
    boolean advance();

    static Step once(Runnable action) {
        return () -> {
            action.run();
            return false;
        };
    }

    static <T> Step each(Iterator<T> items, Consumer<T> action) {
        return () -> {
            if (items.hasNext()) {
                action.accept(items.next());
            }
            return items.hasNext();
        };
    }

    /** One that is chosen when its turn comes, from the store as it is by then. */
    static Step later(Supplier<Step> choice) {
        return new Step() {
            private @Nullable Step chosen;

            @Override
            public boolean advance() {
                if (chosen == null) {
                    chosen = choice.get();
                }
                return chosen.advance();
            }
        };
    }

    default Step then(Step next) {
        Step first = this;
        return new Step() {
            private boolean firstIsDone;

            @Override
            public boolean advance() {
                if (firstIsDone) {
                    return next.advance();
                }
                firstIsDone = !first.advance();
                return true;
            }
        };
    }
}
