package effectledger.engine;

import effectledger.schemas.EffectRule;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import effectledger.schemas.StackingRule;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which instance an application joins, and what that does to its stacks and timers. */
final class Stacking {
    private Stacking() {}

    static @Nullable Instance stackToJoin(Effect effect, Spec spec, Actor target) {
        StackingRule rule = effect.rule.getStacking();
        if (rule == null || effect.isInstant()) {
            return null;
        }
        for (Instance instance : target.instances.with(Traits.STACKS, effect.book)) {
            if (instance.effectIn(effect.book).equals(effect)
                    && (rule.getBy() == Side.target || Objects.equals(instance.source(), spec.getSource()))) {
                return instance;
            }
        }
        return null;
    }

    static int stacksAfter(Effect effect, @Nullable Instance stack, int added) {
        StackingRule rule = effect.rule.getStacking();
        if (rule == null || effect.isInstant()) {
            return 1;
        }
        return (int) Math.min(limit(rule), (stack == null ? 0L : stack.stacks()) + added);
    }

    static boolean isFull(StackingRule rule, Instance stack) {
        return rule.getLimit() > 0 && stack.stacks() >= rule.getLimit();
    }

    /** A new instance is judged before it grants anything. */
    static InstanceStatus first(EffectRule rule, Actor target, int stacks, @Nullable Long runMicros, long nowMicros) {
        return new InstanceStatus(
                stacks,
                runMicros == null ? null : nowMicros + runMicros,
                Ticks.first(rule, nowMicros),
                !Tags.meet(rule.getRequireOngoing(), target.heldTags()),
                null,
                false);
    }

    static InstanceStatus further(
            EffectRule rule, Instance stack, int stacks, @Nullable Long runMicros, long nowMicros) {
        StackingRule stacking = Objects.requireNonNull(rule.getStacking());
        Long oldEnd = stack.endsAtMicros();
        Long end =
                switch (stacking.getDuration()) {
                    case keep -> oldEnd;
                    case refresh -> runMicros == null ? null : nowMicros + runMicros;
                    case extend ->
                        runMicros == null || oldEnd == null
                                ? null
                                : nowMicros + Math.min(Limits.MAX_MICROS, Math.max(0, oldEnd - nowMicros) + runMicros);
                };
        InstanceStatus status = stack.nextStatus();
        status.setStacks(stacks);
        status.setEndsAtMicros(end);
        status.setOverdue(status.getOverdue() && Objects.equals(end, oldEnd));
        if (!stacking.getKeepPeriod()) {
            status.setNextTickMicros(Ticks.first(rule, nowMicros));
        }
        return status;
    }

    private static int limit(StackingRule rule) {
        return rule.getLimit() > 0 ? rule.getLimit() : Integer.MAX_VALUE;
    }
}
