package effectledger.engine.summary;

import effectledger.engine.Conventions;
import effectledger.engine.FindingKind;
import effectledger.engine.decide.Observations;
import effectledger.schemas.ActorNote;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.FindingParties;
import effectledger.schemas.Flow;
import effectledger.schemas.Op;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import effectledger.schemas.WritesSinceAgreed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows a match's events, to say who had a hand in each finding. It needs no rules: {@link Blame} then chooses among
 * them. Between two commands, all that it remembers is in its notes.
 */
public final class Suspects {
    /** An observation that differed, and the writes that led up to it. */
    private record Dispute(long commandSeq, WritesSinceAgreed writes) {}

    private final ActorNotes notes;
    private @Nullable Dispute dispute;

    public Suspects(ActorNotes notes) {
        this.notes = notes;
    }

    /** For one pass over a match, from its start. */
    public static Suspects inMemory() {
        return new Suspects(ActorNotes.inMemory());
    }

    /** Takes an actor whose spawn it may have missed, as in a match that release 0.1.0 began. */
    public void meet(String actor, @Nullable String player) {
        ActorNote note = notes.get(actor);
        if (note == null || note.getDeparted() || !Objects.equals(note.getPlayer(), player)) {
            notes.put(actor, new ActorNote(player, false, List.of()));
        }
    }

    /** Takes the match's next event. */
    public void follow(Event event) {
        String actor = event.getActor();
        if (actor == null) {
            return;
        }
        switch (event.getType()) {
            case ActorSpawned -> {
                String player =
                        event.getCommand() == null ? null : event.getCommand().getPlayer();
                notes.put(actor, new ActorNote(player, false, List.of()));
            }
            case ActorDespawned -> {
                String player = playerOf(actor);
                notes.put(actor, player == null ? null : new ActorNote(player, true, List.of()));
            }
            case Observed -> observed(event, actor);
            case Refused -> {}
            default -> {
                noteLatePlayer(event.getCommand(), actor);
                for (Write write : event.getWrites()) {
                    written(write, actor, event.getSource());
                }
            }
        }
    }

    /** Ask once its command's own event has been followed, and before the next command's. */
    public FindingParties partiesTo(Event finding) {
        boolean aboutAValue = FindingKind.MISMATCH.text().equals(finding.getKind()) && finding.getEffect() == null;
        String other = aboutAValue && finding.getSource() == null ? soleWriter(finding) : finding.getSource();
        return new FindingParties(playerOf(finding.getActor()), other, playerOf(other));
    }

    /** A game may learn who plays an actor only after its spawn. */
    private void noteLatePlayer(@Nullable Command command, String actor) {
        if (command != null && command.getType() == CommandType.sync && Conventions.hasPlayer(command)) {
            ActorNote note = notes.get(actor);
            if (note != null && !note.getDeparted()) {
                notes.put(actor, new ActorNote(command.getPlayer(), false, note.getWrites()));
            }
        }
    }

    /** Whose an actor is, or was when it left. */
    public @Nullable String playerOf(@Nullable String actor) {
        ActorNote note = actor == null ? null : notes.get(actor);
        return note == null ? null : note.getPlayer();
    }

    /** The one source of the writes since the value last agreed, if the difference goes their way. */
    private @Nullable String soleWriter(Event mismatch) {
        Double expected = mismatch.getExpected();
        Double claimed = mismatch.getClaimed();
        if (dispute == null
                || dispute.commandSeq() != mismatch.getCommandSeq()
                || expected == null
                || claimed == null) {
            return null;
        }
        WritesSinceAgreed writes = dispute.writes();
        return (claimed > expected ? writes.getRaised() : writes.getLowered()) ? writes.getSource() : null;
    }

    private void observed(Event observation, String actor) {
        ActorNote note = notes.get(actor);
        WritesSinceAgreed writes = note == null ? null : writesTo(observation.getAttribute(), note);
        if (note == null || writes == null) {
            return;
        }
        dispute = new Dispute(observation.getCommandSeq(), writes);
        // One that was adopted agrees from here on.
        if (Observations.agrees(observation) || !observation.getChanges().isEmpty()) {
            notes.put(actor, replacing(note, writes, null));
        }
    }

    private void written(Write write, String actor, @Nullable String source) {
        if (write.getFlow() == null) {
            float direction = write.getOp() == Op.AddBase ? write.getMagnitude() : 0;
            noteWrite(actor, write.getAttribute(), source, direction);
            return;
        }
        for (Share share : write.getShares()) {
            if (share.getAttribute() != null) {
                noteWrite(actor, share.getAttribute(), source, write.getFlow() == Flow.drains ? -1 : 1);
            }
        }
    }

    /** Most writes tell nothing new, and leave the note as it is. */
    private void noteWrite(String actor, String attribute, @Nullable String source, float direction) {
        ActorNote note = notes.get(actor);
        if (note == null) {
            return;
        }
        WritesSinceAgreed before = writesTo(attribute, note);
        if (before != null && before.getSource() == null) {
            return;
        }
        String sole = before == null || Objects.equals(source, before.getSource()) ? source : null;
        boolean raised = direction > 0 || (before != null && before.getRaised());
        boolean lowered = direction < 0 || (before != null && before.getLowered());
        if (before == null || sole == null || raised != before.getRaised() || lowered != before.getLowered()) {
            notes.put(actor, replacing(note, before, new WritesSinceAgreed(attribute, sole, raised, lowered)));
        }
    }

    private static @Nullable WritesSinceAgreed writesTo(@Nullable String attribute, ActorNote note) {
        for (WritesSinceAgreed writes : note.getWrites()) {
            if (writes.getAttribute().equals(attribute)) {
                return writes;
            }
        }
        return null;
    }

    private static ActorNote replacing(
            ActorNote note, @Nullable WritesSinceAgreed before, @Nullable WritesSinceAgreed after) {
        List<WritesSinceAgreed> writes = new ArrayList<>(note.getWrites());
        writes.remove(before);
        if (after != null) {
            writes.add(after);
        }
        return new ActorNote(note.getPlayer(), note.getDeparted(), writes);
    }
}
