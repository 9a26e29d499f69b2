package effectledger.engine.effects;

import effectledger.engine.Limits;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rules.Calculator;
import effectledger.engine.values.ApplicationScope;
import org.jspecify.annotations.Nullable;

/**
 * The times that are computed for an application, before it changes anything. Null is no end, no limit, no schedule.
 *
 * @param mostMicros the most time that the application may leave its instance
 */
public record EffectTimes(
        @Nullable Long runMicros,
        @Nullable Long mostMicros,
        @Nullable Long periodMicros) {
    static EffectTimes of(ApplicationScope scope) {
        Long given = scope.spec().getDurationMicros();
        Long run = given != null ? given : durationMicros(scope);
        Long most = mostMicros(scope);
        return new EffectTimes(atMost(run, most), most, periodMicros(scope));
    }

    /** How long the rules let it run, whatever its command says. */
    public static @Nullable Long ruledRunMicros(ApplicationScope scope) {
        return atMost(durationMicros(scope), mostMicros(scope));
    }

    /** The period that the rules give it. A computed one is at least the shortest that could be written. */
    public static @Nullable Long periodMicros(ApplicationScope scope) {
        Calculator computed = scope.effect.onApplication.period();
        return computed == null
                ? scope.effect.rule.getPeriodMicros()
                : ifPositive(scope.measure(computed, "period"), Limits.MIN_PERIOD_MICROS);
    }

    /** An end, brought forward if it would leave too much time. */
    @Nullable
    Long limited(@Nullable Long endMicros, long nowMicros) {
        return atMost(endMicros, mostMicros == null ? null : nowMicros + mostMicros);
    }

    private static @Nullable Long durationMicros(ApplicationScope scope) {
        Calculator computed = scope.effect.onApplication.duration();
        if (computed == null) {
            return scope.effect.rule.getDurationMicros();
        }
        return Micros.duration(scope.measure(computed, "duration"));
    }

    private static @Nullable Long mostMicros(ApplicationScope scope) {
        Calculator computed = scope.effect.onApplication.maxDuration();
        return computed == null ? null : ifPositive(scope.measure(computed, "maxDuration"), 1);
    }

    private static @Nullable Long ifPositive(float seconds, long leastMicros) {
        return seconds > 0 ? Long.valueOf(Math.max(leastMicros, Micros.of(seconds))) : null;
    }

    private static @Nullable Long atMost(@Nullable Long micros, @Nullable Long most) {
        return micros == null || most == null || micros <= most ? micros : most;
    }
}
