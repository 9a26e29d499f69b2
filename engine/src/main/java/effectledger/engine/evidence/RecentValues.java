package effectledger.engine.evidence;

import effectledger.schemas.AttributeValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Currents that an actor had a moment ago. An observation of one of them is late, and not wrong. */
final class RecentValues {
    private static final long RECENT_MICROS = 2_000_000;
    private static final int MOST_VALUES = 64;
    private static final double SAME_WITHIN = 0.001;

    private record Replaced(String attribute, float current, long untilMicros) {}

    private final Map<String, Float> currents = new HashMap<>();
    private final Deque<Replaced> replaced = new ArrayDeque<>();

    void follow(List<AttributeValue> changes, long tMicros) {
        for (AttributeValue change : changes) {
            Float before = currents.put(change.getAttribute(), change.getCurrent());
            if (before != null) {
                replaced.addLast(new Replaced(change.getAttribute(), before, tMicros));
            }
            if (replaced.size() > MOST_VALUES) {
                replaced.removeFirst();
            }
        }
    }

    boolean had(@Nullable String attribute, double value, long nowMicros) {
        return replaced.stream()
                .anyMatch(old -> old.attribute().equals(attribute)
                        && nowMicros - old.untilMicros() <= RECENT_MICROS
                        && Math.abs(old.current() - value) <= SAME_WITHIN);
    }
}
