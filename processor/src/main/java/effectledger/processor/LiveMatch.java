package effectledger.processor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Actor;
import effectledger.engine.Admission;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.Sequencer;
import effectledger.projections.Projections;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Presence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open match in memory, and what of it has yet to be saved. Only its task's thread touches it. */
final class LiveMatch {
    /** Objects on the heap, against the bytes that they take in the store. */
    private static final int HEAP_PER_STORED_BYTE = 4;

    private static final int OVERHEAD_BYTES = 4096;
    private static final int SPEC_BYTES = 256;

    private final String id;
    private final Sequencer order;
    private final long arrivedAt;
    private final Map<Long, Received> waiting = new HashMap<>();
    private final Set<Long> waitingChanged = new HashSet<>();
    private final Set<Long> waitingSaved = new HashSet<>();
    private final Map<String, Departure> departures = new HashMap<>();
    private final Map<String, Long> actorBytes = new HashMap<>();
    private final List<Event> unsaved = new ArrayList<>();
    private MatchState state;
    private @Nullable Decider decider;
    private @Nullable Actor leaving;
    private long heardAt;
    private long allActorBytes;

    private record Departure(ActorAttributes last, long at) {}

    /** A match as it was saved or, with an empty state, before its start. */
    LiveMatch(String id, MatchState state, Sequencer order, long arrivedAt, List<Received> waiting) {
        this.id = id;
        this.state = state;
        this.order = order;
        this.arrivedAt = arrivedAt;
        waiting.forEach(received -> this.waiting.put(Received.slotOf(received.command()), received));
        waitingSaved.addAll(this.waiting.keySet());
        state.actors().forEach(actor -> weigh(actor.id(), actor.weightBytes()));
    }

    String id() {
        return id;
    }

    MatchState state() {
        return state;
    }

    Sequencer order() {
        return order;
    }

    void heard(long at) {
        heardAt = Math.max(heardAt, at);
    }

    Admission offer(Received received) {
        Admission admission = order.offer(received.command());
        if (admission instanceof Admission.Admitted) {
            long slot = Received.slotOf(received.command());
            waiting.put(slot, received);
            waitingChanged.add(slot);
        }
        return admission;
    }

    /** The next command to decide, if it has come. */
    @Nullable
    Received next() {
        Command command = order.next();
        return command == null ? null : takeWaiting(command);
    }

    /** Closes an ended match, and gives the commands that were waiting beyond its end. */
    List<Received> seal() {
        List<Received> stranded = order.seal().stream()
                .filter(command -> command.getSeq() != null)
                .map(this::takeWaiting)
                .toList();
        waitingChanged.addAll(waiting.keySet());
        waiting.clear();
        return stranded;
    }

    /** Whether {@link #follow} must come before the next decision. */
    boolean needsRules() {
        return decider == null;
    }

    void follow(Rulebook rules) {
        decider = new Decider(rules, state);
    }

    /** Decides and folds a command. If it throws, {@link #undo} must follow. */
    List<Event> decide(Received received) {
        List<Event> events = new ArrayList<>();
        noteLeaving(received.command());
        requireNonNull(decider).decide(received.command(), events::add);
        noteDeparture(events, received.arrivedAt());
        unsaved.addAll(events);
        return events;
    }

    /** Goes back to before a decision that threw: the saved state, and the events since. */
    void undo(MatchState saved) {
        state = saved;
        decider = null;
        unsaved.forEach(state::fold);
    }

    /** Folds the events of one command that was decided earlier. */
    void replay(Command command, List<Event> events, long commandArrivedAt) {
        noteLeaving(command);
        order.replay(command);
        events.forEach(state::fold);
        noteDeparture(events, commandArrivedAt);
    }

    /** The player of the actor that an event of the last command is about. */
    @Nullable
    String playerOf(Event event) {
        String name = event.getActor();
        Actor actor = name == null ? null : leaving != null && leaving.id().equals(name) ? leaving : state.actor(name);
        return actor == null ? null : actor.player();
    }

    /** Writes what changed since the last save, to the store and the projections alike. */
    void save(MatchWriter writer, long lastArrivalAt) {
        saveDepartures(writer);
        for (long slot : waitingChanged) {
            Received received = waiting.get(slot);
            if (received != null) {
                writer.waiting(id, slot, received);
                waitingSaved.add(slot);
            } else if (waitingSaved.remove(slot)) {
                writer.noLongerWaiting(id, slot);
            }
        }
        waitingChanged.clear();
        unsaved.clear();
        state.drainChanges(writer.changesOf(id, state.ended(), this::weigh));
        if (state.ended()) {
            writer.ended(state, order, arrivedAt, lastArrivalAt);
        } else {
            writer.open(state.header(), order, arrivedAt, heardAt);
        }
    }

    void saveDepartures(MatchWriter writer) {
        departures.values().forEach(departure -> writer.departed(departure.last(), departure.at()));
        departures.clear();
    }

    /** About what it took of the heap when it was last saved. */
    long weightBytes() {
        long stored = allActorBytes + order.waitingBytes() + (long) SPEC_BYTES * state.heldSpecCount();
        return OVERHEAD_BYTES + HEAP_PER_STORED_BYTE * stored;
    }

    private Received takeWaiting(Command command) {
        long slot = Received.slotOf(command);
        waitingChanged.add(slot);
        return requireNonNull(waiting.remove(slot));
    }

    private void noteLeaving(Command command) {
        leaving = command.getType() == CommandType.despawn ? state.actor(requireNonNull(command.getActor())) : null;
    }

    private void noteDeparture(List<Event> events, long at) {
        for (Event event : events) {
            if (event.getType() == EventType.ActorDespawned && leaving != null) {
                ActorAttributes last = Projections.attributes(id, leaving, Presence.despawned);
                last.setSeq(event.getSeq());
                last.setTMicros(event.getTMicros());
                departures.put(leaving.id(), new Departure(last, at));
            } else if (event.getType() == EventType.ActorSpawned) {
                departures.remove(event.getActor());
            }
        }
    }

    private void weigh(String actor, long bytes) {
        Long before = bytes == 0 ? actorBytes.remove(actor) : actorBytes.put(actor, bytes);
        allActorBytes += bytes - requireNonNullElse(before, 0L);
    }
}
