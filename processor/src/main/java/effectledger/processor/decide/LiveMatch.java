package effectledger.processor.decide;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Actor;
import effectledger.engine.Admission;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.engine.Sequencer;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Suspects;
import effectledger.plumbing.store.Store;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.store.MatchWriter;
import effectledger.processor.store.StoreKeys;
import effectledger.processor.waiting.CommandsBehindGap;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projector;
import effectledger.projections.api.StoredNotes;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An open match in memory, and what of it has yet to be published or saved. Only its task's thread touches it. */
public final class LiveMatch implements ProjectedMatch {
    /** Objects on the heap, against the bytes that they take in the store. */
    private static final int HEAP_PER_STORED_BYTE = 4;

    /** A checked match also holds its notes, and its actors again in the terms of the rules. */
    private static final int CHECKED_HEAP_PER_STORED_BYTE = 8;

    private static final int OVERHEAD_BYTES = 4096;
    private static final int SPEC_BYTES = 256;
    /** What its time is divided by once it has run out of it, so that it does not hold up the others again and again. */
    private static final int SLOW_DIVISOR = 10;
    /** While it runs out every time. Timers that are too slow fail each later command, and a game sends many a second. */
    private static final int FAILING_DIVISOR = 100;

    private final String id;
    private final Sequencer order;
    private final long arrivedAt;
    private final @Nullable CommandsBehindGap waiting;
    private final Map<String, Long> actorBytes = new HashMap<>();
    private final Projector projector;
    private final StoredNotes notes;
    private final Suspects suspects;
    private Supplier<Optional<Rules>> rules = Optional::empty;
    private @Nullable Stakes stakes;
    private MatchState state;
    private @Nullable GuardedDecider decider;
    private int timeDivisor = 1;
    private @Nullable Actor leaving;
    private boolean changedWithoutEvents;
    private long heardAt;
    private long allActorBytes;

    /** A match as it was saved or, with an empty state, before its start. One that is only replayed has no store, and nothing waits. */
    public LiveMatch(
            String id,
            MatchState state,
            Sequencer order,
            long arrivedAt,
            @Nullable CommandsBehindGap waiting,
            @Nullable Store store,
            ProjectionWriter projections) {
        this.id = id;
        this.state = state;
        this.order = order;
        this.arrivedAt = arrivedAt;
        this.waiting = waiting;
        changedWithoutEvents = !state.started();
        state.actors().forEach(actor -> weigh(actor.id(), actor.weightBytes()));
        notes = new StoredNotes(store, StoreKeys.NOTES.and(id));
        suspects = new Suspects(notes);
        state.actors().forEach(actor -> suspects.meet(actor.id(), actor.player()));
        projector = projections.follow(this);
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public MatchState state() {
        return state;
    }

    @Override
    public Sequencer order() {
        return order;
    }

    @Override
    public long arrivedAt() {
        return arrivedAt;
    }

    @Override
    public @Nullable Actor leaving() {
        return leaving;
    }

    @Override
    public Suspects suspects() {
        return suspects;
    }

    @Override
    public Stakes stakes() {
        if (stakes == null) {
            stakes = new Stakes(rules.get().orElse(null), state.terms());
        }
        return stakes;
    }

    /** Says where its rules are, should a finding need them. */
    public void readRulesFrom(Supplier<Optional<Rules>> source) {
        rules = source;
    }

    /** Its projections, which take each new event and publish before each commit. */
    public Projector projector() {
        return projector;
    }

    public void heard(long at) {
        heardAt = Math.max(heardAt, at);
    }

    long heardAt() {
        return heardAt;
    }

    Admission offer(ReceivedCommand received) {
        Admission admission = requireNonNull(waiting).offer(received, order);
        changedWithoutEvents |= !(admission instanceof Admission.Admitted);
        return admission;
    }

    /** The next command to decide, if it has come. */
    @Nullable
    ReceivedCommand next() {
        Command command = order.next();
        return command == null ? null : requireNonNull(waiting).take(command);
    }

    /** Closes an ended match, and says whether the store holds commands that were waiting beyond its end. */
    public boolean seal() {
        if (waiting != null) {
            waiting.dropAbandoningEnd();
        }
        return order.sealInPlace();
    }

    boolean isRecorded() {
        return state.started() && state.terms().getAuthority() == Authority.game;
    }

    /** Whether {@link #follow} must come before the next decision. */
    boolean needsRules() {
        return decider == null;
    }

    /** Sets the rules of a match that has started. It keeps its own semantics. */
    void follow(Rulebook rules) {
        follow(rules, Semantics.of(state.terms()));
    }

    /** Sets the rules and the semantics of a match that is about to start. */
    void follow(Rulebook rules, Semantics semantics) {
        decider = new GuardedDecider(rules, state, semantics);
        readRulesFrom(() -> Optional.of(rules.model()));
    }

    /** Decides and folds a command. If it throws, {@link #undo} must follow. */
    List<Event> decide(ReceivedCommand received, SharedByTasks shared) {
        Duration time = shared.clock().commandTime();
        noteLeaving(received.command());
        List<Event> events = requireNonNull(decider).decide(received.command(), time.dividedBy(timeDivisor), shared);
        timeDivisor = Math.min(timeDivisor, SLOW_DIVISOR);
        return events;
    }

    /** The same for a recorded match, with no check. It gets the whole time, since only rules can make it slow. */
    List<Event> recordUnchecked(ReceivedCommand received, String why, SharedByTasks shared) {
        noteLeaving(received.command());
        requireNonNull(decider).skipNextCheck(why);
        return decider.decide(received.command(), shared.clock().commandTime(), shared);
    }

    void ranOutOfTime() {
        timeDivisor = timeDivisor == 1 ? SLOW_DIVISOR : FAILING_DIVISOR;
    }

    /** Goes back to the state before a decision that threw. Its command keeps its place in the order. */
    void undo(MatchState before) {
        state = before;
        decider = null;
        changedWithoutEvents = true;
    }

    /** Folds the events of one command that was decided earlier, and gives them to the projections again. */
    public void replay(Command command, List<Event> events, long commandArrivedAt) {
        noteLeaving(command);
        events.forEach(this::fold);
        events.forEach(event -> projector.event(event, commandArrivedAt));
        projector.publishEarly();
    }

    /** Folds an event that was decided and published earlier. */
    void recover(Event event) {
        fold(event);
        suspects.follow(event);
    }

    private void fold(Event event) {
        if (event.getCommand() != null) {
            order.replay(event.getCommand());
        }
        state.fold(event);
    }

    /** Whether it cannot wait to be saved, because folding its new events onto the store would not give it back. */
    boolean mustBeSaved() {
        return changedWithoutEvents || (waiting != null && waiting.differsFromStore()) || state.ended();
    }

    /** Writes what changed since the last call to the store. */
    public void save(MatchWriter writer) {
        if (waiting != null) {
            waiting.save();
        }
        changedWithoutEvents = false;
        state.drainChanges(writer.changesOf(id, state.ended(), this::weigh));
        if (state.ended()) {
            notes.discard();
            writer.ended(state, order);
        } else {
            writer.notes(notes);
            writer.open(state.header(), order, arrivedAt, heardAt);
        }
    }

    /** About what it took of the heap when it was last saved. */
    long weightBytes() {
        long stored = allActorBytes + (long) SPEC_BYTES * state.heldSpecCount();
        return OVERHEAD_BYTES + (isChecked() ? CHECKED_HEAP_PER_STORED_BYTE : HEAP_PER_STORED_BYTE) * stored;
    }

    private boolean isChecked() {
        return isRecorded() && !Rulebook.isEmpty(state.terms().getRulesHash());
    }

    private void noteLeaving(Command command) {
        leaving = command.getType() == CommandType.despawn ? state.actor(requireNonNull(command.getActor())) : null;
    }

    private void weigh(String actor, long bytes) {
        Long before = bytes == 0 ? actorBytes.remove(actor) : actorBytes.put(actor, bytes);
        allActorBytes += bytes - requireNonNullElse(before, 0L);
    }
}
