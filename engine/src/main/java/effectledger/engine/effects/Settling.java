package effectledger.engine.effects;

import effectledger.engine.Limits;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.SemanticsDifference;
import effectledger.engine.state.ShortLists;
import effectledger.engine.values.Recalculation;
import effectledger.schemas.CueMoment;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.LastHit;
import effectledger.schemas.OnResume;
import effectledger.schemas.Query;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One change to one actor, and the settling after it. Tell it what changed, then {@link #finish}: instances follow the
 * actor's tags, values are recomputed wherever they are affected, and what ended calls its follow-ups.
 */
public final class Settling {
    private record Ending(FoldedInstance instance, boolean expired) {}

    private final MatchInPlay match;
    private final Journal journal;
    private final FoldedActor actor;
    private final Recalculation recalculation;
    private List<Ending> endings = List.of();

    /** The last event of the change on this actor. The new values join it. */
    private @Nullable Event carrier;

    private @Nullable Spec cause;
    private boolean causedByExecution;
    private boolean situationChanged;
    private @Nullable FoldedInstance applied;
    private boolean spawning;

    public Settling(MatchInPlay match, FoldedActor actor) {
        this.match = match;
        this.actor = actor;
        journal = match.journal;
        recalculation = match.borrowRecalculation();
    }

    public Settling spawned(Event event) {
        spawning = true;
        recalculation.values.ignoreRatios();
        for (Attribute attribute : match.book.attributes.inOrder()) {
            if (actor.has(attribute) && (attribute.min() != null || attribute.max() != null)) {
                write(attribute, actor.base(attribute));
            }
        }
        return carriedBy(event);
    }

    Settling executed(Event event, Spec spec) {
        cause = spec;
        causedByExecution = true;
        return carriedBy(event);
    }

    /** What falls to its minimum is put down to that hit, if there was one. */
    public Settling dueTo(@Nullable LastHit hit) {
        if (hit != null) {
            cause = SpecCopies.orphan();
            cause.setEffect(Objects.requireNonNullElse(hit.getEffect(), ""));
            cause.setSource(hit.getSource());
            cause.setAbility(hit.getAbility());
            causedByExecution = true;
        }
        return this;
    }

    public Settling carriedBy(Event event) {
        carrier = event;
        return this;
    }

    public Settling write(Attribute attribute, float base) {
        recalculation.write(actor, attribute, base);
        return this;
    }

    public Settling tagsChanged(Event event) {
        situationChanged = true;
        return carriedBy(event);
    }

    Settling applied(FoldedInstance instance, Event event) {
        applied = instance;
        return changed(instance, event);
    }

    Settling changed(FoldedInstance instance, Event event) {
        if (carrier == null) {
            cause = instance.spec();
        }
        recalculation.countsDifferently(instance);
        return tagsChanged(event);
    }

    /** Takes an instance away: with no reason, because it ran out. */
    Settling end(FoldedInstance instance, @Nullable RemovalReason reason) {
        Event event = journal.draft(reason == null ? EventType.EffectExpired : EventType.EffectRemoved, instance);
        event.setReason(reason == null ? null : reason.text());
        changed(instance, journal.emit(event));
        if (!instance.inhibited()) {
            journal.cues(instance.effectIn(match.book), CueMoment.removed, event);
        }
        endings = ShortLists.plus(endings, new Ending(instance, reason == null));
        return this;
    }

    public void finish() {
        followTags();
        recompute();
        match.giveBack(recalculation);
        for (int i = 0; i < endings.size(); i++) {
            Ending ending = endings.get(i);
            queueFollowUps(ending.instance(), ending.expired());
        }
    }

    private void followTags() {
        for (int changes = 0; ; changes++) {
            FoldedInstance next = oldestOutOfStep();
            if (next == null) {
                return;
            }
            if (changes == Limits.SETTLING_CHANGES) {
                journal.raiseLoop(actor.id(), "its effects did not settle after 100 changes");
                return;
            }
            if (mustEnd(next)) {
                end(next, RemovalReason.TAGS);
            } else {
                toggle(next);
            }
        }
    }

    private @Nullable FoldedInstance oldestOutOfStep() {
        List<FoldedInstance> following = actor.instances.with(EffectFlags.FOLLOWS_TAGS, match.book);
        for (int i = 0; i < following.size(); i++) {
            FoldedInstance instance = following.get(i);
            match.heartbeat.step();
            Query ongoing = instance.effectIn(match.book).rule.getRequireOngoing();
            if (mustEnd(instance) || instance.inhibited() == Tags.meet(ongoing, actor.heldTags())) {
                return instance;
            }
        }
        return null;
    }

    private boolean mustEnd(FoldedInstance instance) {
        return Tags.match(instance.effectIn(match.book).rule.getRemoveWhen(), actor.heldTags());
    }

    private void toggle(FoldedInstance instance) {
        Effect effect = instance.effectIn(match.book);
        boolean resumes = instance.inhibited();
        InstanceStatus status = instance.nextStatus();
        status.setInhibited(!resumes);
        if (resumes) {
            resumeTicks(effect.rule, effect.periodMicros(instance.application()), status);
        }
        Event event = journal.draft(resumes ? EventType.EffectResumed : EventType.EffectInhibited, instance);
        event.setStatus(status);
        changed(instance, journal.emit(event));
        journal.cues(effect, resumes ? CueMoment.added : CueMoment.removed, event);
    }

    private void resumeTicks(EffectRule rule, @Nullable Long period, InstanceStatus status) {
        if (period != null && match.gameReportsTimers() && match.has(SemanticsDifference.TICK_ON_RESUMING)) {
            TickCheck.resumed(status, period, match.deadlines());
        }
        if (rule.getOnResume() != OnResume.keep) {
            status.setOtherTickMicros(null);
        }
        status.setNextTickMicros(TickTimes.onResume(rule, period, status.getNextTickMicros(), match.nowMicros()));
    }

    private void recompute() {
        if (applied != null && actor.instances.holds(applied)) {
            recalculation.justApplied(applied);
        }
        if (situationChanged) {
            recalculation.situationChanged(actor);
        }
        recalculation.run();
        List<Recalculation.Outcome> outcomes = recalculation.outcomes(actor);
        for (int i = 0; i < outcomes.size(); i++) {
            Recalculation.Outcome outcome = outcomes.get(i);
            if (outcome.actor().equals(actor)) {
                journal.amend(Objects.requireNonNull(carrier), actor, outcome.changes(), outcome.magnitudes());
            } else {
                Event event =
                        journal.draft(EventType.Recalculated, outcome.actor().id());
                event.setChanges(outcome.changes());
                event.setMagnitudes(outcome.magnitudes());
                journal.emit(event);
            }
        }
        for (int i = 0; !spawning && i < outcomes.size(); i++) {
            Recalculation.Outcome outcome = outcomes.get(i);
            if (!outcome.fallen().isEmpty() || !outcome.risen().isEmpty()) {
                outcome.fallen().forEach(attribute -> fell(outcome.actor(), attribute));
                outcome.risen().forEach(attribute -> reached(attribute.rule.getOnMax(), outcome.actor()));
            }
        }
    }

    private void fell(FoldedActor fallen, Attribute attribute) {
        String name = attribute.rule.getSignalAtMin();
        if (name != null && !journal.size.dropsNextStep()) {
            Event signal = cause == null
                    ? journal.draft(EventType.Signal, fallen.id())
                    : journal.draft(EventType.Signal, fallen, cause);
            signal.setSignal(name);
            signal.setAttribute(attribute.name);
            journal.emit(signal);
        }
        reached(attribute.rule.getOnMin(), fallen);
    }

    private void reached(List<FollowUpRule> onBound, FoldedActor owner) {
        Spec parent = cause != null && causedByExecution ? cause : SpecCopies.orphan();
        match.followUps.queueAlways(onBound, parent, owner);
    }

    private void queueFollowUps(FoldedInstance ended, boolean expired) {
        Effect effect = ended.effectIn(match.book);
        if (effect.rule.getExecuteOnEnd()) {
            match.followUps.queueExecutions(effect, ended.spec(), actor);
        }
        match.followUps.queue(
                expired ? effect.rule.getOnExpire() : effect.rule.getOnRemove(), ended.spec(), actor, ended.stacks());
        match.followUps.queue(effect.rule.getOnEnd(), ended.spec(), actor, ended.stacks());
    }
}
