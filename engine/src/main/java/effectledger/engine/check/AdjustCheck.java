package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Verdict;
import effectledger.engine.effects.Cooldowns;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.ModifierPairs;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Checks an {@code adjust}. Game code may give an instance another level, other values or another end, as it may in a
 * match that the ledger decides. Its modifiers, stacks and inhibition must follow the rules.
 */
final class AdjustCheck {
    private final Hearing hearing;
    private final Command command;
    private final Event event;
    private final Effect effect;
    private final InstanceNotes notes;
    private final InstanceState claimed;

    private AdjustCheck(Hearing hearing, Effect effect) {
        this.hearing = hearing;
        this.effect = effect;
        command = hearing.command;
        event = hearing.lead;
        notes = hearing.notesBefore(event, effect);
        claimed = requireNonNull(hearing.ownNow().instance(notes.getInstance()));
    }

    static void judge(Hearing hearing) {
        Effect effect = hearing.checkedEffect(hearing.lead);
        if (effect == null) {
            return;
        }
        hearing.checkRanges(requireNonNullElse(hearing.lead.getSource(), hearing.own()));
        AdjustCheck check = new AdjustCheck(hearing, effect);
        check.judgeModifiers();
        check.judgePeriod();
        if (hearing.command.getRemaining() != null || hearing.command.getDuration() != null) {
            moveEnd(
                    hearing,
                    hearing.lead,
                    effect,
                    check.notes,
                    check.claimed.getStatus().getEndsAtMicros());
        }
        RemovalCheck.judgeOne(hearing, hearing.lead, effect, check.notes);
        check.judgeInhibition();
        hearing.note(check.notes);
        hearing.statedInstance =
                hearing.command.getModifiers() == null || hearing.differs() ? null : check.notes.getInstance();
        hearing.judged = true;
        hearing.judgesChanges = true;
    }

    static void moveEnd(Hearing hearing, Event event, Effect effect, InstanceNotes notes, @Nullable Long endMicros) {
        InstanceStatus status = notes.getStatus();
        if (endMicros != null) {
            RemovalCheck.judgeCut(hearing, event, effect, notes, endMicros);
            Cooldowns.noteMove(status, endMicros, hearing.match.deadlines());
        }
        status.setOverdue(status.getOverdue() && endMicros != null && endMicros <= hearing.match.nowMicros());
        status.setEndsAtMicros(endMicros);
        if (notes.getRuledStatus() != null) {
            InstanceStatus ruled = FoldedInstance.copyOf(notes.getRuledStatus());
            ruled.setEndsAtMicros(endMicros);
            notes.setRuledStatus(ruled);
        }
    }

    private void judgeModifiers() {
        boolean respecified =
                command.getLevel() != null || !command.getSetByCaller().isEmpty();
        if (!respecified && command.getModifiers() == null) {
            return;
        }
        Stage before = hearing.before();
        ApplicationNotes applied = InstanceNoting.applied(notes);
        Application application = SpecCopies.withSpec(
                applied.getApplication(), respecified(applied.getApplication().getSpec()));
        FoldedInstance staged = requireNonNull(before.actor(hearing.own()).instance(notes.getInstance()));
        int stacks = claimed.getStatus().getStacks();
        ToDoubleFunction<Modifier> measured =
                modifier -> before.measure(modifier, effect, application, hearing.own(), stacks);
        boolean known = !applied.getSpecUnknown()
                && applied.getOtherSpecs().isEmpty()
                && Readability.knowsLive(before, effect, application.getSpec(), hearing.own());
        List<Integer> thawed = known ? borneOut(applied.getApplication(), staged, measured) : List.of();
        application.setFrozen(application.getFrozen().stream()
                .filter(position -> !thawed.contains(position))
                .toList());
        ToDoubleFunction<Modifier> ruled = modifier -> thawed.contains(modifier.position)
                        || (!staged.isFrozen(modifier.position) && (respecified || modifier.isLive()))
                ? measured.applyAsDouble(modifier)
                : staged.magnitude(modifier.position);
        List<Integer> unjudged = known
                ? application.getFrozen()
                : effect.lasting.stream().map(each -> each.position).toList();

        ModifierCheck modifiers = new ModifierCheck(hearing, effect, ruled, List.of());
        hearing.differ(modifiers.compare(notes.getInstance(), application, unjudged));
        if (!unjudged.isEmpty()) {
            hearing.cannotCheck(effect.hasReportedPart ? Verdict.Why.REPORTED_MAGNITUDE : Verdict.Why.UNKNOWN_INPUT);
        }
        notes.setApplied(new ApplicationNotes(
                application,
                modifiers.magnitudes(),
                applied.getOtherSpecs().stream().map(this::respecified).toList(),
                applied.getSpecUnknown()));
        boolean doubtEnds = !thawed.isEmpty()
                && command.getModifiers() != null
                && effect.liveModifiers == 0
                && notes.getRuledStatus() == null;
        notes.setDoubted((notes.getDoubted() && !doubtEnds) || modifiers.leavesDoubt() || !unjudged.isEmpty());
    }

    /**
     * The positions of the frozen modifiers that the rules can follow again. A {@code sync} may leave out a level or a
     * value, so the inputs count as known only once they have given the game's magnitude: the last one, or this one.
     */
    private List<Integer> borneOut(Application old, FoldedInstance staged, ToDoubleFunction<Modifier> measured) {
        ModifierPairs pairs =
                new ModifierPairs(effect, requireNonNullElse(command.getModifiers(), List.of()), measured);
        Predicate<Modifier> gaveTheLast = modifier -> Closeness.agree(
                hearing.before().measure(modifier, effect, old, hearing.own(), staged.stacks()),
                staged.magnitude(modifier.position));
        Predicate<Modifier> givesThis = modifier -> {
            ReportedModifier said = pairs.claimedFor(modifier);
            return said != null && Closeness.agree(measured.applyAsDouble(modifier), said.getMagnitude());
        };
        return effect.lasting.stream()
                .filter(modifier -> staged.isFrozen(modifier.position) && !modifier.isLive() && !modifier.isReported())
                .filter(gaveTheLast.or(givesThis))
                .map(modifier -> modifier.position)
                .toList();
    }

    private Spec respecified(Spec spec) {
        Spec changed = SpecCopies.withValues(spec, command.getSetByCaller());
        changed.setLevel(requireNonNullElse(command.getLevel(), spec.getLevel()));
        return changed;
    }

    private void judgePeriod() {
        Long ruled = effect.periodMicros(InstanceNoting.applied(notes).getApplication());
        Long said = claimed.getApplication().getPeriodMicros();
        Long saidBefore = hearing.instanceBefore(event).getApplication().getPeriodMicros();
        if (Objects.equals(said, saidBefore) || Closeness.agreeMicros(ruled, said)) {
            return;
        }
        Periods.unschedule(notes.getStatus());
        // One that is computed may follow a new level.
        if (effect.rule.getPeriod() == null && !effect.rule.getPeriodReported()) {
            hearing.differ(Difference.inTime("period", hearing.own(), ruled, said));
        }
    }

    /** One change of tags may flip several instances, and the game reports them in an order of its own. */
    private void judgeInhibition() {
        boolean inhibited = claimed.getStatus().getInhibited();
        InstanceStatus status = notes.getStatus();
        if (inhibited == hearing.instanceBefore(event).getStatus().getInhibited()) {
            return;
        }
        Rehearsal rehearsal = new Rehearsal(hearing.before().copy());
        rehearsal.followTags(hearing.own());
        InstanceStatus flipped = rehearsal.events().stream()
                .filter(each ->
                        each.getType() == event.getType() && Objects.equals(each.getInstance(), event.getInstance()))
                .map(Event::getStatus)
                .findFirst()
                .orElse(null);
        boolean right = flipped != null
                || inhibited
                        != Tags.meet(
                                effect.rule.getRequireOngoing(),
                                hearing.before().actor(hearing.own()).heldTags());
        if (flipped != null) {
            status.setNextTickMicros(flipped.getNextTickMicros());
            status.setOtherTickMicros(flipped.getOtherTickMicros());
            status.setSkippedTickMicros(flipped.getSkippedTickMicros());
        } else {
            Periods.unschedule(status);
        }
        status.setInhibited(inhibited);
        if (!right || notes.getRuledStatus() != null) {
            InstanceStatus ruled = InstanceNoting.asRuled(status, notes);
            ruled.setInhibited(right == inhibited);
            notes.setRuledStatus(ruled);
        }
        if (!right) {
            hearing.differ(Difference.inInhibition(hearing.own(), inhibited));
            notes.setDoubted(true);
        }
    }
}
