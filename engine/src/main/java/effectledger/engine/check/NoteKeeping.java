package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.SpecCopies;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.Debt;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Notes;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Puts what a hearing noted into the command's events, whose fold keeps it. Notes have room of their own, so they never
 * cost the game a command. Those that do not fit are dropped, and what needed them goes unchecked.
 */
final class NoteKeeping {
    private static final int INSTANCE_BYTES_OF_AN_ACTOR = 128 << 10;
    private static final int SPEC_BYTES = 16 << 10;

    static final NoteKeeping NONE = new NoteKeeping(List.of());

    private record Entry(
            String actor, @Nullable Notes notes, @Nullable List<Debt> debts) {}

    private final List<Entry> entries;

    private NoteKeeping(List<Entry> entries) {
        this.entries = entries;
    }

    /** Works them all out and writes none, so that a fault on the way leaves the match as it was. */
    static NoteKeeping of(Hearing hearing) {
        List<Entry> entries = new ArrayList<>();
        for (RecordedActor actor : hearing.now.values()) {
            Notes notes = new Notes(null, changedInstances(hearing, actor), null, 0, hearing.odditiesOf(actor.id));
            SourceHistory.note(hearing, actor, notes);
            notes.setActor(actor.changedNotes());
            boolean noted = notes.getActor() != null
                    || notes.getPast() != null
                    || !notes.getInstances().isEmpty()
                    || !notes.getOddities().isEmpty();
            List<Debt> debts = actor.debts().equals(actor.state.getDebts()) ? null : actor.debts();
            if (noted || debts != null) {
                entries.add(new Entry(actor.id, noted ? notes : null, debts));
            }
        }
        return new NoteKeeping(entries);
    }

    void keepIn(MatchInPlay match) {
        entries.forEach(entry -> match.journal.note(match.actor(entry.actor()), entry.notes(), entry.debts()));
    }

    /** Keeps, beside a held spec, the one that the rules made; with none, its applications have unknown inputs. */
    static void keep(MatchInPlay match, HeldSpec held, @Nullable Spec ruled) {
        int bytes = ruled == null ? 0 : StoredSizes.of(ruled);
        boolean fits = bytes <= SPEC_BYTES && match.sizeLimits.fitsInMatch(bytes);
        Event event = match.journal.draft(EventType.Recalculated);
        event.setEffect(held.getSpec().getEffect());
        event.setSource(held.getSpec().getSource());
        event.setHeldSpec(new HeldSpec(held.getId(), held.getSpec(), held.getExpiresAtMicros(), fits ? ruled : null));
        match.journal.emit(event);
    }

    private static List<InstanceNotes> changedInstances(Hearing hearing, RecordedActor actor) {
        List<InstanceNotes> changed = new ArrayList<>();
        int bytes = -1;
        for (InstanceState instance : actor.instances()) {
            InstanceNotes kept = instance.getNotes();
            InstanceNotes notes = actor.instanceNotes.get(instance.getNumber());
            if (notes == null || Objects.equals(notes, kept)) {
                continue;
            }
            InstanceNotes change = InstanceNoting.copy(notes);
            if (kept != null && InstanceNoting.applied(kept).equals(notes.getApplied())) {
                change.setApplied(null);
            } else {
                int more = StoredSizes.ofNotes(notes) - (kept == null ? 0 : StoredSizes.ofNotes(kept));
                bytes = bytes >= 0 ? bytes : bytesKept(hearing.match.actor(actor.id), actor);
                if (more > 0
                        && (bytes + more > INSTANCE_BYTES_OF_AN_ACTOR || !hearing.match.sizeLimits.fitsInMatch(more))) {
                    if (kept != null) {
                        changed.add(outdated(kept, change));
                    }
                    continue;
                }
                bytes += more;
            }
            changed.add(change);
        }
        return changed;
    }

    /** The new status over the old application, which then counts for nothing. */
    private static InstanceNotes outdated(InstanceNotes kept, InstanceNotes change) {
        ApplicationNotes old = InstanceNoting.applied(kept);
        Spec spec = SpecCopies.copy(old.getApplication().getSpec());
        spec.setFollowsSource(false);
        change.setApplied(new ApplicationNotes(
                SpecCopies.withSpec(old.getApplication(), spec), old.getMagnitudes(), List.of(), true));
        change.setDoubted(true);
        return change;
    }

    private static int bytesKept(FoldedActor folded, RecordedActor actor) {
        return actor.instances().stream()
                .mapToInt(instance ->
                        requireNonNull(folded.instance(instance.getNumber())).notesBytes())
                .sum();
    }
}
