package effectledger.engine.effects;

import effectledger.schemas.EffectRule;
import org.jspecify.annotations.Nullable;

/** When a periodic effect next ticks. Null means that it has no schedule. "At once" is a timer due now. */
public final class TickTimes {
    private TickTimes() {}

    static @Nullable Long first(EffectRule rule, @Nullable Long period, long nowMicros) {
        return period == null ? null : nowMicros + (rule.getExecuteOnApplication() ? 0 : period);
    }

    public static @Nullable Long after(@Nullable Long period, long tickMicros) {
        return period == null ? null : tickMicros + period;
    }

    static @Nullable Long onResume(
            EffectRule rule, @Nullable Long period, @Nullable Long oldTickMicros, long nowMicros) {
        if (period == null || oldTickMicros == null) {
            return null;
        }
        return switch (rule.getOnResume()) {
            case execute -> nowMicros;
            case reset -> nowMicros + period;
            case keep -> firstAfter(nowMicros, oldTickMicros, period);
        };
    }

    /** The first tick after a time, of the schedule whose next tick is given. */
    static long firstAfter(long tMicros, long tickMicros, long periodMicros) {
        return tickMicros > tMicros
                ? tickMicros
                : tickMicros + ((tMicros - tickMicros) / periodMicros + 1) * periodMicros;
    }
}
