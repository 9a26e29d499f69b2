package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.journal.Journal;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.Schedule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.Notes;
import java.util.List;

/** Raises each run of a checked effect whose end the clock has passed with no {@code expire}, once. */
final class OverdueInstances {
    private OverdueInstances() {}

    static void find(MatchInPlay match, Deadlines deadlines) {
        Journal journal = match.journal;
        long latest = deadlines.lateBeforeMicros() - 1;
        for (Schedule.Timer end = match.state.firstTimerDueBy(latest);
                end != null && journal.size.hasRoomForTimers();
                end = match.state.firstTimerDueBy(latest)) {
            FoldedInstance instance = end.instance();
            InstanceNotes notes = InstanceNoting.copy(requireNonNull(instance.notes()));
            notes.getStatus().setOverdue(true);
            notes.setApplied(null);
            Notes change = new Notes(null, List.of(notes), null, 0, List.of());
            if (match.state.isStale(instance.owner)) {
                // Its expiry may have been lost in the gap.
                Event writeOff = journal.draft(EventType.Recalculated, instance.owner.id());
                writeOff.setNotes(change);
                journal.emitAlone(writeOff, null);
            } else {
                Event finding = journal.timed(journal.draft(EventType.Finding, instance), end.dueMicros());
                finding.setNotes(change);
                journal.raiseAlone(FindingKind.OVERDUE, finding, instance.appliedSeq());
            }
        }
    }
}
