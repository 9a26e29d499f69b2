package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Spec;
import effectledger.schemas.StackingRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares the instance that a game's {@code apply} made with the one that the rules made, and notes what stands. */
final class LastingCheck {
    private final Hearing hearing;
    private final Command command;
    private final Effect effect;
    private final String target;
    private final Rehearsal rehearsal;
    private final Event ruled;
    private final InstanceState claimed;
    /** The rules' instance once the match has settled; null if settling took it away again. */
    private final @Nullable FoldedInstance settled;
    /** The rules' status, into which the game's word is taken where it differs. */
    private final InstanceStatus status;

    private final List<Difference> differences = new ArrayList<>();

    LastingCheck(Hearing hearing, Effect effect, Rehearsal rehearsal, Event ruled, InstanceState claimed) {
        this.hearing = hearing;
        this.effect = effect;
        this.rehearsal = rehearsal;
        this.ruled = ruled;
        this.claimed = claimed;
        command = hearing.command;
        target = hearing.own();
        settled = rehearsal.instance(target, requireNonNull(ruled.getInstance()));
        boolean settledAsClaimed =
                settled != null && settled.inhibited() == claimed.getStatus().getInhibited();
        status = FoldedInstance.copyOf(
                settled != null && settledAsClaimed ? settled.status() : requireNonNull(ruled.getStatus()));
    }

    Attempt attempt(DurationCheck duration, List<Spec> otherSpecs, boolean inputsKnown) {
        Application application = requireNonNull(ruled.getApplication());
        application = SpecCopies.withSpec(application, application.getSpec());
        ModifierCheck modifiers = new ModifierCheck(
                hearing,
                effect,
                this::magnitudeOnceSettled,
                List.of(this::magnitudeAtFirst, this::magnitudeBeforeCleansing));
        executeAtOnce(application);
        keepUnknownSchedule();
        InstanceStatus asRuled = FoldedInstance.copyOf(status);

        add(WriteCheck.firstDifference(hearing, rehearsal));
        add(modifiers.compare(claimed.getNumber(), application, List.of()));
        add(duration.compare(application, status, asRuled, claimed));
        add(duration.comparePeriod(application, status, claimed));
        add(stacks());
        add(inhibition());

        status.setStacks(claimed.getStatus().getStacks());
        status.setInhibited(claimed.getStatus().getInhibited());
        if (effect.absorbs != null && (!inputsKnown || effect.inputsUsed.draws())) {
            status.setPool(null);
        }
        boolean countsDifferently =
                status.getStacks() != asRuled.getStacks() || status.getInhibited() != asRuled.getInhibited();
        boolean disputed = countsDifferently || !Objects.equals(status.getEndsAtMicros(), asRuled.getEndsAtMicros());
        InstanceNotes notes = new InstanceNotes(
                claimed.getNumber(),
                new ApplicationNotes(application, modifiers.magnitudes(), otherSpecs, !inputsKnown),
                status,
                disputed ? asRuled : null,
                countsDifferently
                        || modifiers.leavesDoubt()
                        || (!inputsKnown && (effect.liveModifiers > 0 || command.getModifiers() == null)),
                settled == null ? (Long) hearing.match.nowMicros() : null);
        return new Attempt(
                rehearsal, differences, notes, Rulings.lasting(rehearsal, effect, ruled, this::magnitudeOnceSettled));
    }

    /** A game may report what an effect executes on application with the application itself. */
    private void executeAtOnce(Application application) {
        if (command.getWrites() == null || command.getWrites().isEmpty()) {
            return;
        }
        if (effect.rule.getExecuteOnApply()) {
            rehearsal.runExecutions(effect, application.getSpec(), target);
        } else if (settled != null && Objects.equals(status.getNextTickMicros(), hearing.match.nowMicros())) {
            rehearsal.tick(settled, Map.of());
            status.setNextTickMicros(hearing.match.nowMicros() + requireNonNull(effect.periodMicros(application)));
        }
    }

    /** A stack that keeps its period ticks on from wherever it was, which a {@code sync} does not say. */
    private void keepUnknownSchedule() {
        StackingRule stacking = effect.rule.getStacking();
        InstanceState stack = hearing.ownBefore().instance(claimed.getNumber());
        if (stack != null
                && stacking != null
                && stacking.getKeepPeriod()
                && hearing.ownBefore().notesOn(stack, effect).getStatus().getNextTickMicros() == null) {
            Periods.unschedule(status);
        }
    }

    private @Nullable Difference stacks() {
        boolean joins = hearing.ownBefore().instance(claimed.getNumber()) != null;
        int stacks = claimed.getStatus().getStacks();
        InstanceState stack = hearing.ownBefore().instance(requireNonNull(ruled.getInstance()));
        if (!joins && stack != null) {
            // The game began a second instance. If the count alone does not show that, the sum does.
            int shown =
                    stacks == status.getStacks() ? stacks + stack.getStatus().getStacks() : stacks;
            return Difference.inStacks(target, status.getStacks(), shown);
        }
        boolean stated = command.getStackCount() != null || (!joins && command.getStacks() == null);
        return stated && stacks != status.getStacks() ? Difference.inStacks(target, status.getStacks(), stacks) : null;
    }

    private @Nullable Difference inhibition() {
        boolean inhibited = claimed.getStatus().getInhibited();
        return inhibited == status.getInhibited() ? null : Difference.inInhibition(target, inhibited);
    }

    private double magnitudeOnceSettled(Modifier modifier) {
        return settled == null ? magnitudeAtFirst(modifier) : settled.magnitude(modifier.position);
    }

    /** Before the effect itself has moved what the modifier reads. */
    private double magnitudeAtFirst(Modifier modifier) {
        return hearing.before()
                .measure(modifier, effect, requireNonNull(ruled.getApplication()), target, status.getStacks());
    }

    /** Once the effect counts, and before what it removes is gone. */
    private double magnitudeBeforeCleansing(Modifier modifier) {
        return ruled.getMagnitudes().stream()
                .filter(value -> Objects.equals(value.getInstance(), ruled.getInstance())
                        && value.getPosition() == modifier.position)
                .map(ModifierValue::getMagnitude)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Float.NaN);
    }

    private void add(@Nullable Difference difference) {
        if (difference != null) {
            differences.add(difference);
        }
    }
}
