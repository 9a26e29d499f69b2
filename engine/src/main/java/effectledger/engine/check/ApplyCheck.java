package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import effectledger.schemas.StackingRule;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks an {@code apply}: whether the rules would have let it happen, and with what result. */
final class ApplyCheck implements Attempt.Trial {
    private final Hearing hearing;
    private final Command command;
    private final Effect effect;
    private final String target;
    private final SpecReadings specs;
    /** The instance as the game reports it; null if the game takes the effect for an instant one. */
    private final @Nullable InstanceState claimed;

    private ApplyCheck(Hearing hearing, Effect effect) {
        this.hearing = hearing;
        this.effect = effect;
        command = hearing.command;
        target = hearing.own();
        specs = SpecReadings.ofApply(hearing, effect);
        Long number = hearing.lead.getInstance();
        claimed = number == null ? null : hearing.ownNow().instance(number);
    }

    static void judge(Hearing hearing) {
        Effect effect = hearing.checkedEffect(hearing.lead);
        if (effect == null) {
            return;
        }
        ActivationCheck.notePayment(hearing, effect);
        ApplyCheck check = new ApplyCheck(hearing, effect);
        if (hearing.command.getSpec() == null && !check.isItsExecuteOn()) {
            SpecReadings.judgeSender(hearing, effect);
        }
        Attempt.settle(
                hearing,
                effect,
                Attempt.Reading.of(check.specs.all(), hearing.ownBefore()),
                check.knowsItsInputs(),
                check);
        RemovalCheck.noteThoseDue(hearing);
        if (check.claimed != null && !hearing.differs()) {
            hearing.statedInstance = check.claimed.getNumber();
        }
    }

    @Override
    public Attempt under(Attempt.Reading reading, Function<MatchInPlay, Rehearsal> rehearse) {
        Rehearsal rehearsal = rehearse.apply(hearing.before()
                .copy(staged ->
                        isRivalStack(staged, reading.spec()) ? null : reading.recast(staged, hearing.ownBefore())));
        if (isItsExecuteOn()) {
            rehearsal.runExecutions(effect, reading.spec(), target);
            return executed(rehearsal, null);
        }
        DurationCheck duration = new DurationCheck(hearing, effect);
        Event ruled = rehearsal.apply(
                effect, duration.specFor(reading.spec(), claimed), target, requireNonNullElse(command.getStacks(), 1));
        if (ruled.getType() == EventType.Refused) {
            return refused(
                    rehearsal,
                    RefusalReason.valueOf(requireNonNull(ruled.getReason()).toUpperCase(Locale.ROOT)));
        }
        if (effect.isInstant()) {
            return executed(
                    rehearsal,
                    claimed == null
                            ? null
                            : Difference.inTime(
                                    "duration",
                                    target,
                                    0L,
                                    claimed.getApplication().getRunMicros()));
        }
        if (claimed == null) {
            Long run = requireNonNull(ruled.getApplication()).getRunMicros();
            return executed(rehearsal, Difference.inTime("duration", target, run, 0L));
        }
        List<Spec> others = specs.others(reading.spec());
        return new LastingCheck(hearing, effect, rehearsal, ruled, claimed)
                .attempt(duration, requireNonNullElse(others, List.of()), others != null && knowsItsInputs());
    }

    private Attempt executed(Rehearsal rehearsal, @Nullable Difference inDuration) {
        List<Difference> differences = Stream.of(WriteCheck.firstDifference(hearing, rehearsal), inDuration)
                .filter(Objects::nonNull)
                .toList();
        return new Attempt(rehearsal, differences, notesFromTheRecord(), Rulings.executed(rehearsal));
    }

    private Attempt refused(Rehearsal rehearsal, RefusalReason reason) {
        rehearsal.writes.markUnknown();
        Difference difference = new Difference(FindingKind.ILLEGAL_EFFECT, target, null, null, null, reason.text());
        StackingRule stacking = effect.rule.getStacking();
        if (reason == RefusalReason.OVERFLOW && stacking != null && claimed != null) {
            int stacks = claimed.getStatus().getStacks();
            difference = stacks > stacking.getLimit()
                    ? Difference.inStacks(target, stacking.getLimit(), stacks)
                    : difference;
        }
        // The scratch match's own limits say nothing of the game.
        List<Difference> differences = reason == RefusalReason.LIMIT ? List.of() : List.of(difference);
        return new Attempt(rehearsal, differences, notesFromTheRecord(), Rulings.refused(reason));
    }

    private @Nullable InstanceNotes notesFromTheRecord() {
        return claimed == null ? null : InstanceNoting.fromRecord(claimed, effect);
    }

    /** A game reports what a lasting effect executes as it begins or ends as an application with no handle. */
    private boolean isItsExecuteOn() {
        return claimed == null && (effect.rule.getExecuteOnApply() || effect.rule.getExecuteOnEnd());
    }

    /** A game that keeps two instances where the rules have one stack was told so. Each is then a stack of its own. */
    private boolean isRivalStack(FoldedInstance staged, Spec spec) {
        StackingRule stacking = effect.rule.getStacking();
        Spec theirs = staged.spec();
        return stacking != null
                && claimed != null
                && staged.number() != claimed.getNumber()
                && theirs.getEffect().equals(effect.name)
                && (stacking.getBy() == Side.target || Objects.equals(theirs.getSource(), spec.getSource()))
                && hearing.ownBefore().instance(staged.number()) != null
                && (hearing.ownBefore().instance(claimed.getNumber()) != null
                        || hearing.ownNow().instance(staged.number()) == null);
    }

    private boolean knowsItsInputs() {
        Stage before = hearing.before();
        return specs.known()
                && Readability.knowsAll(before, effect, Side.target, target)
                && (effect.isInstant()
                        || Readability.hasSureSnapshots(requireNonNull(before.staged(target)), effect, Side.target))
                && Readability.knowsLive(before, effect, specs.all().get(0), target);
    }
}
