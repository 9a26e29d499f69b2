package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;

/** Follows what is left in absorb pools, which a game does not report. */
final class Pools {
    private Pools() {}

    static void note(Hearing hearing, Outcomes outcomes) {
        for (RecordedActor actor : hearing.now.values()) {
            if (actor.stale() || hearing.before().staged(actor.id) == null) {
                continue;
            }
            for (InstanceState instance : actor.instances()) {
                InstanceNotes notes = actor.instanceNotes.get(instance.getNumber());
                Effect effect = actor.checkedEffect(instance);
                if (notes != null && effect != null && effect.absorbs != null) {
                    follow(hearing, outcomes, actor, new RuledWrites.Place(actor.id, effect.absorbs), notes);
                }
            }
        }
    }

    private static void follow(
            Hearing hearing, Outcomes outcomes, RecordedActor actor, RuledWrites.Place meta, InstanceNotes notes) {
        boolean writesUnsaid = outcomes.leavesWritesUnknown();
        if (!outcomes.reaches(meta) && !(writesUnsaid && actor.id.equals(hearing.own()))) {
            return;
        }
        StagedActor before = requireNonNull(hearing.before().staged(actor.id));
        boolean known = !writesUnsaid
                && notes.getStatus().getPool() != null
                && !hearing.differs()
                && !before.hasUnknownPool()
                && !(before.hasUncheckedEffects() && hearing.command.getAbsorbed() != null);
        InstanceNotes changed = InstanceNoting.copy(notes);
        if (known) {
            Rehearsal outcome = requireNonNullElse(outcomes.ruled(), outcomes.replayed());
            FoldedInstance left = outcome.instance(actor.id, notes.getInstance());
            changed.getStatus()
                    .setPool(left == null ? (Float) 0f : left.status().getPool());
            changed.setRemovalDueMicros(left == null ? (Long) hearing.match.nowMicros() : notes.getRemovalDueMicros());
        } else {
            // For all that is known, this hit emptied it.
            changed.getStatus().setPool(null);
            changed.setRemovalDueMicros(hearing.match.nowMicros());
        }
        actor.instanceNotes.put(changed);
    }
}
