package effectledger.engine.journal;

import effectledger.engine.Chain;
import effectledger.engine.FindingKind;
import effectledger.engine.TooManyEvents;
import effectledger.engine.encoding.Micros;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.order.Nonces;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.ShortLists;
import effectledger.engine.values.Heartbeat;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CueMoment;
import effectledger.schemas.Debt;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Hash;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Notes;
import effectledger.schemas.Spec;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The events of one command as they are decided. Each is folded at once, so that the next decision sees it. Until it
 * is flushed, the last event on an actor stays open for the values that settling works out: that is how an
 * application and the Currents that it moves come to be one event.
 *
 * <p>Events come in episodes: a command, a timer, a follow-up. The first event of one is its lead, and the cause of
 * the rest.
 */
public final class Journal {
    public final CommandSize size = new CommandSize();

    private final FoldedMatch state;
    private final Heartbeat heartbeat;
    private final List<Event> open = new ArrayList<>();
    private final List<Event> findingsAwaitingLead = new ArrayList<>();

    private Consumer<Event> sink = event -> {};
    private String match = "";
    private Hash lastHash = Chain.ORIGIN;
    private long commandSeq;
    private long nowMicros;
    private long mostEvents = Long.MAX_VALUE;
    private long seqBefore;

    private @Nullable Event lead;
    private @Nullable Long leadCause;
    private @Nullable Command unanswered;

    public Journal(FoldedMatch state, Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.state = state;
    }

    public void limitTo(long events) {
        mostEvents = events;
    }

    /** The limit is on one answer or one timer. On their sum, a backlog of the clock's would block every command. */
    private void countAfresh() {
        seqBefore = state.seq();
    }

    public void open(String match, long commandSeq, Consumer<Event> sink) {
        this.match = match;
        this.commandSeq = commandSeq;
        this.sink = sink;
        lastHash = state.hash();

        nowMicros = state.clockMicros();
    }

    public long nowMicros() {
        return nowMicros;
    }

    /** The clock never goes back. */
    public void advanceTo(long tMicros) {
        nowMicros = Math.max(nowMicros, tMicros);
    }

    /** Begins an episode that an earlier event led to, or that nothing did. */
    public void begin(@Nullable Long cause) {
        lead = null;
        leadCause = cause;
    }

    /** Begins the episode whose lead answers the command. */
    public void beginAnswer(Command command) {
        countAfresh();
        begin(null);
        unanswered = Nonces.without(command);
    }

    /** Begins the episode of a timer of an instance that this event applied. */
    public void beginTimer(long appliedSeq) {
        countAfresh();
        begin(appliedSeq);
    }

    public long leadSeq() {
        return lead == null ? state.seq() : lead.getSeq();
    }

    /** An event to fill in and {@link #emit}. */
    public Event draft(EventType type) {
        Event event = new Event();
        event.setMatch(match);
        event.setType(type);
        event.setHash(Chain.ORIGIN);
        event.setChanges(List.of());
        event.setWrites(List.of());
        event.setMagnitudes(List.of());
        event.setLooseTags(List.of());
        return event;
    }

    public Event draft(EventType type, @Nullable String actor) {
        Event event = draft(type);
        event.setActor(actor);
        return event;
    }

    public Event draft(EventType type, FoldedActor actor, Spec spec) {
        Event event = draft(type, actor.id());
        event.setEffect(spec.getEffect().isEmpty() ? null : spec.getEffect());
        event.setSource(spec.getSource());
        event.setAbility(spec.getAbility());
        return event;
    }

    public Event draft(EventType type, FoldedInstance instance) {
        Event event = draft(type, instance.owner, instance.spec());
        event.setInstance(instance.number());
        return event;
    }

    public Event emit(Event event) {
        size.add(event);
        return append(event);
    }

    private Event append(Event event) {
        heartbeat.step();
        if (state.seq() - seqBefore >= mostEvents) {
            throw new TooManyEvents("it, or a timer due before it, gives more than " + mostEvents + " events");
        }
        event.setSeq(state.seq() + 1);
        event.setTMicros(nowMicros);
        event.setCommandSeq(commandSeq);
        boolean leads = lead == null;
        if (leads) {
            event.setCause(leadCause);
            event.setCommand(unanswered);
            unanswered = null;
        } else {
            event.setCause(leadSeq());
        }
        state.fold(event);
        open.add(event);
        if (leads) {
            lead = event;
            for (int i = 0; i < findingsAwaitingLead.size(); i++) {
                append(findingsAwaitingLead.get(i));
            }
            findingsAwaitingLead.clear();
        }
        return event;
    }

    /** Raises a finding about this episode. One made before the lead waits for it, to name it as its cause. */
    public void raise(FindingKind kind, Event finding) {
        finding.setKind(kind.text());
        raise(finding);
    }

    /** The same for a finding that has its kind. */
    public void raise(Event finding) {
        if (size.dropsNextStep()) {
            return;
        }
        size.add(finding);
        if (lead == null) {
            findingsAwaitingLead.add(finding);
        } else {
            append(finding);
        }
    }

    /** Raises a finding that is an episode by itself. */
    public void raiseAlone(FindingKind kind, Event finding, @Nullable Long cause) {
        finding.setKind(kind.text());
        emitAlone(finding, cause);
    }

    public void emitAlone(Event event, @Nullable Long cause) {
        countAfresh();
        begin(cause);
        emit(event);
        flush();
    }

    public void raiseLoop(@Nullable String actor, String detail) {
        Event finding = draft(EventType.Finding, actor);
        finding.setDetail(detail);
        raise(FindingKind.LOOP, finding);
    }

    /** Notes on a finding when something was due, if ever, and that it came now. */
    public Event timed(Event finding, @Nullable Long dueMicros) {
        finding.setExpected(dueMicros == null ? null : Micros.seconds(dueMicros));
        finding.setClaimed(Micros.seconds(nowMicros));
        return finding;
    }

    /** Fires an effect's cues for the actor, source and instance of an event. */
    public void cues(Effect effect, CueMoment moment, Event about) {
        List<String> cues = effect.rule.getCues();
        for (int i = 0; i < cues.size(); i++) {
            String cue = cues.get(i);
            if (size.dropsNextStep()) {
                return;
            }
            Event signal = draft(EventType.Signal, about.getActor());
            signal.setEffect(about.getEffect());
            signal.setSource(about.getSource());
            signal.setInstance(about.getInstance());
            signal.setSignal(cue);
            signal.setCue(moment);
            emit(signal);
        }
    }

    /** The last event that changed the actor, if it belongs to this episode. Only that one may be amended. */
    public @Nullable Event lastOn(FoldedActor actor) {
        return actor.seq() < leadSeq() ? null : open.get((int) (open.size() - 1 - (state.seq() - actor.seq())));
    }

    /** Adds values to an open event, and folds them. */
    public void amend(Event event, FoldedActor actor, List<AttributeValue> changes, List<ModifierValue> magnitudes) {
        heartbeat.step();
        size.addBytes(StoredSizes.values(changes, magnitudes));
        event.setChanges(merge(event.getChanges(), changes, AttributeValue::getAttribute));
        event.setMagnitudes(
                merge(event.getMagnitudes(), magnitudes, value -> List.of(value.getInstance(), value.getPosition())));
        state.foldAmended(event, actor, changes, magnitudes);
    }

    /** Adds a write to an open event of an execution, and folds it. */
    public void amend(Event event, FoldedActor actor, Write write) {
        heartbeat.step();
        size.addBytes(StoredSizes.of(write));
        event.setWrites(ShortLists.plus(event.getWrites(), write));
        state.foldAmended(event, actor, write);
    }

    /** Adds checking's notes, and the actor's debts, to the episode's last event on it or else to a new one. */
    public void note(FoldedActor actor, @Nullable Notes notes, @Nullable List<Debt> debts) {
        Event last = lastOn(actor);
        Event event = last != null ? last : emit(draft(EventType.Recalculated, actor.id()));
        size.addBytes(notes == null ? 0 : StoredSizes.ofNotes(notes));
        event.setNotes(notes);
        event.setDebts(debts != null ? debts : event.getDebts());
        state.foldNoted(actor, notes, debts);
    }

    /** The events that have not been handed over yet, oldest first. */
    public List<Event> openEvents() {
        return Collections.unmodifiableList(open);
    }

    /** Hands over what is complete, between episodes. The newest event waits to learn whether it is the last. */
    public void flush() {
        Event newest = open.remove(open.size() - 1);
        for (int i = 0; i < open.size(); i++) {
            sink.accept(chained(open.get(i)));
        }
        open.clear();
        open.add(newest);
    }

    public void close() {
        flush();
        Event last = open.remove(0);
        last.setLastOfCommand(true);
        state.chained(chained(last).getHash());
        sink.accept(last);
        lead = null;
    }

    private Event chained(Event event) {
        size.checkComplete(event);
        lastHash = Chain.link(lastHash, event);
        event.setHash(lastHash);
        return event;
    }

    private static <T> List<T> merge(List<T> earlier, List<T> later, Function<T, Object> key) {
        if (earlier.isEmpty() || later.isEmpty()) {
            return earlier.isEmpty() ? later : earlier;
        }
        Map<Object, T> merged = new LinkedHashMap<>();
        earlier.forEach(value -> merged.put(key.apply(value), value));
        later.forEach(value -> merged.put(key.apply(value), value));
        return List.copyOf(merged.values());
    }
}
