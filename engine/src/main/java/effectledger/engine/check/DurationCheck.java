package effectledger.engine.check;

import static effectledger.engine.rules.Effect.isGameCode;
import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.Cooldowns;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Application;
import effectledger.schemas.Command;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Spec;
import effectledger.schemas.StackDuration;
import effectledger.schemas.StackingRule;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the duration and the period of a lasting {@code apply} with the rules'. */
final class DurationCheck {
    private final Hearing hearing;
    private final Command command;
    private final Effect effect;
    private final long nowMicros;

    DurationCheck(Hearing hearing, Effect effect) {
        this.hearing = hearing;
        this.effect = effect;
        command = hearing.command;
        nowMicros = hearing.match.nowMicros();
    }

    /**
     * The spec to rehearse. Where the rules leave the duration to game code or to a draw, it carries the game's, or the
     * nearest to it that they allow. So stacking still works out the end.
     */
    Spec specFor(Spec spec, @Nullable InstanceState claimed) {
        Long run = claimed == null ? null : claimed.getApplication().getRunMicros();
        if (run == null || !(isGameCode(effect.rule.getDuration()) || isDrawn())) {
            return spec;
        }
        Range allowed = isDrawn()
                ? hearing.before()
                        .durations(
                                effect,
                                spec,
                                hearing.own(),
                                requireNonNull(claimed).getStatus().getStacks())
                : null;
        Spec given = SpecCopies.copy(spec);
        given.setDurationMicros(allowed == null ? run : Micros.of(allowed.nearestTo(Micros.seconds(run))));
        return given;
    }

    /** Takes the game's end into the status if it differs, and keeps the rules' in {@code asRuled} if it may not. */
    @Nullable
    Difference compare(Application ruled, InstanceStatus status, InstanceStatus asRuled, InstanceState claimed) {
        InstanceState stack = hearing.ownBefore().instance(claimed.getNumber());
        Long end = status.getEndsAtMicros();
        Long claimedEnd = claimed.getStatus().getEndsAtMicros();
        Long run = claimed.getApplication().getRunMicros();
        boolean endsAgree = (end == null || claimedEnd == null)
                ? Objects.equals(end, claimedEnd)
                : Closeness.agreeMicros(end - nowMicros, claimedEnd - nowMicros)
                        || (stack != null && isWithinTolerance(end - claimedEnd));
        // A further application may give the duration of its spec, or the time that is left.
        boolean agrees = command.getRemaining() != null
                ? endsAgree
                : (stack != null && command.getDuration() == null)
                        || endsAgree
                        || Closeness.agreeMicros(ruled.getRunMicros(), run);
        if (agrees) {
            carryDispute(stack, status, asRuled);
            return null;
        }
        status.setEndsAtMicros(claimedEnd);
        boolean byTimeLeft = command.getRemaining() != null;
        Difference difference =
                difference(byTimeLeft ? timeLeft(end) : ruled.getRunMicros(), byTimeLeft ? timeLeft(claimedEnd) : run);
        if (difference == null && stack == null) {
            asRuled.setEndsAtMicros(claimedEnd);
        }
        return difference;
    }

    /** A period that is left out is unknown. One that is wrong leaves the ticks with no schedule to be held to. */
    @Nullable
    Difference comparePeriod(Application ruled, InstanceStatus status, InstanceState claimed) {
        Long period = effect.periodMicros(ruled);
        Long said = claimed.getApplication().getPeriodMicros();
        if (isGameCode(effect.rule.getPeriod()) || (effect.rule.getPeriod() != null && effect.inputsUsed.draws())) {
            ruled.setPeriodMicros(said);
            Periods.unschedule(status);
            return null;
        }
        if (command.getPeriod() == null || effect.rule.getPeriodReported() || Closeness.agreeMicros(period, said)) {
            return null;
        }
        Periods.unschedule(status);
        return Difference.inTime("period", hearing.own(), period, said);
    }

    private @Nullable Difference difference(@Nullable Long expected, @Nullable Long claimed) {
        if (isGameCode(effect.rule.getDuration()) || isGameCode(effect.rule.getMaxDuration())) {
            return null;
        }
        boolean shorter = claimed != null && (expected == null || claimed < expected);
        if (!Cooldowns.isCooldown(effect) || !(shorter || effect.rule.getAdjustable())) {
            return Difference.inTime("duration", hearing.own(), expected, claimed);
        }
        if (claimed == null || expected == null) {
            return null;
        }
        TimingFault cut = Cooldowns.cutByDuration(effect, expected, claimed, hearing.match.deadlines());
        return cut == null ? null : Difference.of(cut, hearing.own());
    }

    /** Unless the application began the run afresh, an end that was in dispute still is. */
    private void carryDispute(@Nullable InstanceState stack, InstanceStatus status, InstanceStatus asRuled) {
        StackingRule stacking = effect.rule.getStacking();
        InstanceNotes earlier = stack == null ? null : stack.getNotes();
        InstanceStatus disputed = earlier == null ? null : earlier.getRuledStatus();
        if (earlier == null
                || disputed == null
                || stacking == null
                || stacking.getDuration() == StackDuration.refresh) {
            return;
        }
        Long end = status.getEndsAtMicros();
        Long oldEnd = earlier.getStatus().getEndsAtMicros();
        Long ruledEnd = disputed.getEndsAtMicros();
        asRuled.setEndsAtMicros(
                end == null || oldEnd == null || ruledEnd == null ? ruledEnd : (Long) (ruledEnd + end - oldEnd));
    }

    private boolean isDrawn() {
        int rollsForChance = effect.rule.getChance() == null ? 0 : 1;
        return effect.rule.getDuration() != null
                && !isGameCode(effect.rule.getDuration())
                && effect.inputsUsed.draws()
                && command.getRolls().size() <= rollsForChance;
    }

    private boolean isWithinTolerance(long micros) {
        return Math.abs(micros) <= hearing.match.deadlines().toleranceMicros();
    }

    private @Nullable Long timeLeft(@Nullable Long endMicros) {
        return endMicros == null ? null : endMicros - nowMicros;
    }
}
