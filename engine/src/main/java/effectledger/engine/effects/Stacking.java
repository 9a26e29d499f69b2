package effectledger.engine.effects;

import effectledger.engine.Limits;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.EffectRule;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import effectledger.schemas.StackingRule;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which instance an application joins, and what that does to its stacks and timers. */
final class Stacking {
    private Stacking() {}

    static @Nullable FoldedInstance stackToJoin(Effect effect, Spec spec, FoldedActor target) {
        StackingRule rule = effect.rule.getStacking();
        if (rule == null || effect.isInstant()) {
            return null;
        }
        List<FoldedInstance> stacks = target.instances.with(EffectFlags.STACKS, effect.book);
        for (int i = 0; i < stacks.size(); i++) {
            FoldedInstance instance = stacks.get(i);
            if (instance.effectIn(effect.book).equals(effect)
                    && (rule.getBy() == Side.target || Objects.equals(instance.source(), spec.getSource()))) {
                return instance;
            }
        }
        return null;
    }

    static int stacksAfter(Effect effect, @Nullable FoldedInstance stack, int added) {
        StackingRule rule = effect.rule.getStacking();
        if (rule == null || effect.isInstant()) {
            return 1;
        }
        return (int) Math.min(limit(rule), (stack == null ? 0L : stack.stacks()) + added);
    }

    static boolean isFull(StackingRule rule, FoldedInstance stack) {
        return rule.getLimit() > 0 && stack.stacks() >= rule.getLimit();
    }

    /** A new instance is judged before it grants anything. */
    static InstanceStatus first(EffectRule rule, FoldedActor target, int stacks, EffectTimes times, long nowMicros) {
        Long runMicros = times.runMicros();
        return new InstanceStatus(
                stacks,
                runMicros == null ? null : nowMicros + runMicros,
                TickTimes.first(rule, times.periodMicros(), nowMicros),
                !Tags.meet(rule.getRequireOngoing(), target.heldTags()),
                null,
                false,
                null,
                null,
                null);
    }

    static InstanceStatus further(
            EffectRule rule, FoldedInstance stack, int stacks, EffectTimes times, long nowMicros) {
        Long runMicros = times.runMicros();
        StackingRule stacking = Objects.requireNonNull(rule.getStacking());
        Long oldEnd = stack.endsAtMicros();
        Long unlimited =
                switch (stacking.getDuration()) {
                    case keep -> oldEnd;
                    case refresh -> runMicros == null ? null : nowMicros + runMicros;
                    case extend ->
                        runMicros == null || oldEnd == null
                                ? null
                                : nowMicros + Math.min(Limits.MAX_MICROS, Math.max(0, oldEnd - nowMicros) + runMicros);
                };
        Long end = times.limited(unlimited, nowMicros);
        InstanceStatus status = stack.nextStatus();
        status.setStacks(stacks);
        status.setEndsAtMicros(end);
        status.setOverdue(status.getOverdue() && Objects.equals(end, oldEnd));
        status.setUncutEndMicros(Objects.equals(end, oldEnd) ? status.getUncutEndMicros() : null);
        // A computed period may give a schedule to one application and none to the next.
        if (!stacking.getKeepPeriod() || times.periodMicros() == null || status.getNextTickMicros() == null) {
            status.setOtherTickMicros(null);
            status.setSkippedTickMicros(null);
            status.setNextTickMicros(TickTimes.first(rule, times.periodMicros(), nowMicros));
        }
        return status;
    }

    private static int limit(StackingRule rule) {
        return rule.getLimit() > 0 ? rule.getLimit() : Integer.MAX_VALUE;
    }
}
