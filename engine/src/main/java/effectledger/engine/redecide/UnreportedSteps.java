package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.LedgerTimer;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Periods;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.Schedule;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceStatus;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What befalls instances in the changed course that the game had no reason to report. */
record UnreportedSteps(Course game, Course changed) {
    /** A {@code period} or an {@code expire} for the first of the timers that is due by then. */
    @Nullable
    Command firstTimer(Collection<LedgerTimer> timers, long untilMicros) {
        Schedule.Timer due = Schedule.firstAmong(timers, changed.state, untilMicros, this::scheduled);
        if (due == null) {
            return null;
        }
        CommandType type = due.kind() == Schedule.Kind.TICK ? CommandType.period : CommandType.expire;
        long tMicros = Math.max(due.dueMicros(), changed.state.clockMicros());
        return Rewrites.about(due.instance(), changed.state.match(), type, tMicros);
    }

    /** An {@code apply}, a {@code remove} or an {@code adjust} that the last command on the actor calls for, if any does. */
    @Nullable
    Command firstConsequence(String id, long nowMicros) {
        FoldedActor actor = changed.state.actor(id);
        if (actor == null || changed.state.isStale(actor)) {
            return null;
        }
        for (FoldedInstance instance : actor.instances) {
            Effect effect = changed.ruled(instance.effect());
            FoldedInstance counterpart = counterpart(instance);
            Command step = null;
            if (effect != null && counterpart == null) {
                step = followingTags(instance, effect, nowMicros);
            } else if (effect != null && endsOnlyHere(instance, requireNonNull(counterpart))) {
                step = Rewrites.about(instance, changed.state.match(), CommandType.remove, nowMicros);
            }
            if (step != null) {
                return step;
            }
        }
        return new Minimums(game, changed).firstStep(actor, nowMicros);
    }

    /** Whether the game takes a shield away because it is used up, while here some of it is left. */
    static boolean outlasts(@Nullable FoldedInstance removed, @Nullable FoldedInstance here) {
        return removed != null && here != null && isEmptied(removed) && holdsMore(here);
    }

    private @Nullable Command followingTags(FoldedInstance instance, Effect effect, long nowMicros) {
        Command step = Rewrites.about(instance, changed.state.match(), CommandType.remove, nowMicros);
        if (isDueToGo(instance)) {
            return step;
        }
        if (effect.rule.getRemoveWhen() == null && effect.rule.getRequireOngoing() == null) {
            return null;
        }
        Rehearsal rehearsal = new Scene(changed, step, nowMicros).rehearse(List.of());
        rehearsal.followTags(instance.owner.id());
        FoldedInstance ruled = rehearsal.instance(instance.owner.id(), instance.number());
        if (ruled != null) {
            step.setType(CommandType.adjust);
            step.setInhibited(ruled.inhibited());
        }
        return ruled != null && ruled.inhibited() == instance.inhibited() ? null : step;
    }

    private @Nullable FoldedInstance counterpart(FoldedInstance instance) {
        FoldedActor actor = game.state.actor(instance.owner.id());
        return actor == null
                ? null
                : actor.instanceWithHandle(requireNonNull(instance.application().getHandle()));
    }

    /** Only the notes have its next tick, and only while the rules can follow its actor and its period. */
    private InstanceStatus scheduled(FoldedInstance instance) {
        InstanceNotes notes = instance.notes();
        InstanceStatus status = instance.nextStatus();
        Effect effect = changed.ruled(instance.effect());
        boolean followed = notes != null
                && effect != null
                && !changed.state.isStale(instance.owner)
                && Periods.heldTo(effect, InstanceNoting.applied(notes).getApplication(), instance.toState()) != null;
        status.setNextTickMicros(followed ? requireNonNull(notes).getStatus().getNextTickMicros() : null);
        return status;
    }

    private static boolean endsOnlyHere(FoldedInstance here, FoldedInstance there) {
        return (isEmptied(here) && holdsMore(there)) || (isDueToGo(here) && !isDueToGo(there));
    }

    private static boolean isDueToGo(FoldedInstance instance) {
        InstanceNotes notes = instance.notes();
        return notes != null && notes.getRemovalDueMicros() != null;
    }

    private static boolean isEmptied(FoldedInstance instance) {
        Float pool = pool(instance);
        return pool != null && Closeness.agree(pool, 0);
    }

    private static boolean holdsMore(FoldedInstance instance) {
        return pool(instance) != null && !isEmptied(instance);
    }

    private static @Nullable Float pool(FoldedInstance instance) {
        InstanceNotes notes = instance.notes();
        return notes == null ? null : notes.getStatus().getPool();
    }
}
