package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.encoding.StoredSizes;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Notes;
import effectledger.schemas.PastSource;
import java.util.ArrayList;
import java.util.List;

/** Folds what checking remembers of an actor. No value, tag or effect of the match depends on it. */
final class NotesFold {
    private NotesFold() {}

    static void fold(Notes notes, FoldedActor actor, LivingActors living) {
        if (notes.getActor() != null) {
            actor.notes = notes.getActor();
        }
        if (notes.getPast() != null) {
            int had = actor.past.size();
            if (notes.getPastKept() < 0 || notes.getPastKept() > had) {
                throw new BrokenHistory("an event keeps more of the past of " + actor.id() + " than there is");
            }
            List<PastSource> past = new ArrayList<>(actor.past.subList(had - notes.getPastKept(), had));
            past.add(notes.getPast());
            actor.past = past;
        }
        for (InstanceNotes changed : notes.getInstances()) {
            FoldedInstance instance = ActorFold.instance(actor, changed.getInstance());
            living.setNotes(instance, changed.getApplied() != null ? changed : withApplication(changed, instance));
        }
        living.size.resized(actor);
    }

    /** What the actor's notes take when stored. */
    static int bytes(FoldedActor actor) {
        int bytes = actor.notes == null ? 0 : StoredSizes.ofNotes(actor.notes);
        for (PastSource entry : actor.past) {
            bytes += StoredSizes.ofNotes(entry);
        }
        for (FoldedInstance instance : actor.instances) {
            bytes += instance.notesBytes();
        }
        return bytes;
    }

    /** The status whose end is watched. Where the game's end and the rules' differ, it is not overdue before both. */
    static InstanceStatus watched(InstanceNotes notes) {
        InstanceStatus status = notes.getStatus();
        InstanceStatus ruled = notes.getRuledStatus();
        Long end = status.getEndsAtMicros();
        if (ruled == null || end == null || status.getOverdue()) {
            return status;
        }
        InstanceStatus later = FoldedInstance.copyOf(status);
        later.setEndsAtMicros(ruled.getEndsAtMicros() == null ? null : (Long) Math.max(end, ruled.getEndsAtMicros()));
        return later;
    }

    private static InstanceNotes withApplication(InstanceNotes changed, FoldedInstance instance) {
        return new InstanceNotes(
                changed.getInstance(),
                ActorFold.part(instance.notes(), "notes on the application").getApplied(),
                changed.getStatus(),
                changed.getRuledStatus(),
                changed.getDoubted(),
                changed.getRemovalDueMicros());
    }
}
