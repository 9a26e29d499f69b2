package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.rules.Effect;
import effectledger.schemas.InstanceStatus;
import org.jspecify.annotations.Nullable;

/** Whether a game cuts a cooldown short. One with no end is the game's to end, and so is an {@code adjustable} one. */
public final class Cooldowns {
    private Cooldowns() {}

    public static @Nullable TimingFault cutByAdjust(
            Effect effect, InstanceStatus before, long newEndMicros, Deadlines deadlines) {
        return cut(effect, uncutEnd(before), newEndMicros, deadlines);
    }

    public static @Nullable TimingFault cutByRemoval(Effect effect, InstanceStatus before, Deadlines deadlines) {
        return cut(effect, uncutEnd(before), deadlines.nowMicros(), deadlines);
    }

    public static @Nullable TimingFault cutByDuration(
            Effect effect, @Nullable Long ruledMicros, long givenMicros, Deadlines deadlines) {
        long now = deadlines.nowMicros();
        return cut(effect, ruledMicros == null ? null : now + ruledMicros, now + givenMicros, deadlines);
    }

    /** Remembers a cut that the tolerance forgives, so that many of them add up. Call it before the end is moved. */
    public static void noteMove(InstanceStatus status, long newEndMicros, Deadlines deadlines) {
        Long end = uncutEnd(status);
        boolean forgiven = end != null && newEndMicros < end && end - newEndMicros <= deadlines.toleranceMicros();
        status.setUncutEndMicros(forgiven ? end : null);
    }

    /** Whether some ability has the effect as its cooldown. */
    public static boolean isCooldown(Effect effect) {
        return effect.book.abilities.inOrder().stream()
                .anyMatch(ability -> effect.name.equalsIgnoreCase(ability.getCooldown()));
    }

    private static @Nullable TimingFault cut(
            Effect effect, @Nullable Long endMicros, long newEndMicros, Deadlines deadlines) {
        boolean cut = endMicros != null
                && endMicros - newEndMicros > deadlines.toleranceMicros()
                && !effect.rule.getAdjustable()
                && isCooldown(effect);
        return cut ? new TimingFault(FindingKind.CUT_SHORT, endMicros, newEndMicros) : null;
    }

    private static @Nullable Long uncutEnd(InstanceStatus status) {
        return status.getUncutEndMicros() != null ? status.getUncutEndMicros() : status.getEndsAtMicros();
    }
}
