package effectledger.replay.explain;

import effectledger.replay.Checkpoints;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the record holds of the command in whose handling an execution arose.
 *
 * @param restSeq the last event before that command; 0 for the start
 * @param events the execution's own event and those that carry its further writes
 */
record RecordedCommand(long restSeq, Command command, List<Event> circumstances, List<Event> events) {
    static RecordedCommand around(Fight fight, long executionSeq) {
        long restSeq = Checkpoints.seqOf(fight.checkpointBeforeSeq(executionSeq - 1));
        Command command = null;
        List<Event> circumstances = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        try (Stream<Event> tail = fight.events(restSeq + 1)) {
            for (Iterator<Event> each = tail.iterator(); each.hasNext(); ) {
                Event event = each.next();
                command = event.getCommand() == null ? command : event.getCommand();
                if (Rerun.isCircumstance(event)) {
                    circumstances.add(event);
                }
                if (executionOf(event) == executionSeq) {
                    events.add(event);
                }
                if (event.getLastOfCommand()) {
                    if (event.getSeq() >= executionSeq) {
                        break;
                    }
                    restSeq = event.getSeq();
                    circumstances.clear();
                    command = null;
                }
            }
        }
        if (command == null || events.isEmpty()) {
            throw new DamagedFight("No command accounts for event " + executionSeq + ". Run verify on this fight.");
        }
        return new RecordedCommand(restSeq, command, circumstances, events);
    }

    List<Event> eventsBeside(Event event) {
        return events.stream().filter(other -> other.getSeq() != event.getSeq()).toList();
    }

    /** The event of the execution that this event is part of; for most, itself. */
    static long executionOf(Event event) {
        return event.getType() == EventType.Written
                ? Objects.requireNonNullElse(event.getCause(), event.getSeq())
                : event.getSeq();
    }
}
