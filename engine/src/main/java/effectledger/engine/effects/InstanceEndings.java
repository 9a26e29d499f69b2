package effectledger.engine.effects;

import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.StackExpiry;
import effectledger.schemas.StackingRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which an instance loses stacks, runs out or is taken away. */
public final class InstanceEndings {
    private final MatchInPlay match;

    public InstanceEndings(MatchInPlay match) {
        this.match = match;
    }

    /** Takes so many stacks (all, if null) from each in turn, passing over any that an earlier removal ended. */
    public void remove(List<FoldedInstance> instances, @Nullable Integer stacks, RemovalReason reason) {
        for (int i = 0; i < instances.size(); i++) {
            FoldedInstance instance = instances.get(i);
            if (!instance.owner.instances.holds(instance)) {
                continue;
            }
            if (match.journal.size.dropsNextStep()) {
                return;
            }
            if (stacks == null || stacks >= instance.stacks()) {
                new Settling(match, instance.owner).end(instance, reason).finish();
            } else {
                lower(instance, instance.nextStatus(), stacks, reason);
            }
        }
    }

    public void runOut(FoldedInstance instance) {
        StackingRule stacking = instance.effectIn(match.book).rule.getStacking();
        StackExpiry policy = stacking == null ? StackExpiry.clear : stacking.getExpiry();
        Long run = instance.application().getRunMicros();
        Long nextEnd = run == null ? null : match.nowMicros() + run;
        if (policy == StackExpiry.refresh) {
            emitAdjusted(instance, endingAt(instance, nextEnd));
        } else if (policy == StackExpiry.removeOne && instance.stacks() > 1) {
            lower(instance, endingAt(instance, nextEnd), 1, RemovalReason.EXPIRY);
        } else {
            new Settling(match, instance.owner).end(instance, null).finish();
        }
    }

    public void adjust(FoldedInstance instance, long endsAtMicros) {
        InstanceStatus status = instance.nextStatus();
        if (match.gameReportsTimers() && match.has(SemanticsDifference.CUT_SHORT)) {
            Cooldowns.noteMove(status, endsAtMicros, match.deadlines());
        }
        status.setEndsAtMicros(endsAtMicros);
        status.setOverdue(false);
        emitAdjusted(instance, status);
    }

    private void emitAdjusted(FoldedInstance instance, InstanceStatus status) {
        Event event = match.journal.draft(EventType.EffectAdjusted, instance);
        event.setStatus(status);
        match.journal.emit(event);
    }

    /** Gives an instance the stacks and timers that a {@code sync} says it has. */
    public void restate(FoldedInstance instance, InstanceStatus status) {
        if (status.getStacks() != instance.stacks()) {
            lower(instance, status, 0, RemovalReason.SYNC);
        } else if (!status.equals(instance.status())) {
            Event event = match.journal.draft(EventType.EffectAdjusted, instance);
            event.setStatus(status);
            match.journal.emit(event);
        }
    }

    private void lower(FoldedInstance instance, InstanceStatus status, int stacks, RemovalReason reason) {
        status.setStacks(status.getStacks() - stacks);
        Event event = match.journal.draft(EventType.StackChanged, instance);
        event.setStatus(status);
        event.setReason(reason.text());
        new Settling(match, instance.owner)
                .changed(instance, match.journal.emit(event))
                .finish();
    }

    private static InstanceStatus endingAt(FoldedInstance instance, @Nullable Long endsAtMicros) {
        InstanceStatus status = instance.nextStatus();
        status.setEndsAtMicros(endsAtMicros);
        status.setUncutEndMicros(null);
        status.setOverdue(false);
        return status;
    }
}
