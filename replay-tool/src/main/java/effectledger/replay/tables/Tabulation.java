package effectledger.replay.tables;

import effectledger.engine.Conventions;
import effectledger.engine.results.ResultTally;
import effectledger.replay.Fight;
import effectledger.replay.measure.FightSuspects;
import effectledger.replay.measure.Impact;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.measure.Span;
import effectledger.replay.measure.Spans;
import effectledger.replay.report.Blanks;
import effectledger.replay.report.Figure;
import effectledger.replay.tables.Row.Entry;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchResult;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one fight's events into rows, in one pass. */
final class Tabulation {
    private static final int PROGRESS_STEP_EVENTS = 4096;

    private final RowSink out;
    private final Fight fight;
    private final long heldSeq;
    private final FightSuspects suspects;
    private final ActorDirectory actors = new ActorDirectory();
    private final Blanks blanks = new Blanks();
    private final Spans spans = new Spans(this::addInterval);
    private final Map<Long, Map<String, String>> metaInThisCommand = new HashMap<>();
    private long deaths;
    private long findings;

    /** Events up to {@code heldSeq} already have their rows in the tables that are only appended to. */
    Tabulation(Fight fight, RowSink out, long heldSeq) {
        this.fight = fight;
        suspects = new FightSuspects(fight);
        this.out = out;
        this.heldSeq = heldSeq;
    }

    /** Returns the last event. */
    Event run(LongConsumer progress) {
        try (Stream<Event> stream = fight.events(1)) {
            Iterator<Event> events = stream.iterator();
            Event first = events.next();
            Event last = first;
            ResultTally result =
                    new ResultTally(fight.match(), RequiredFields.field(first, Event::getTerms), fight.rules(), 0);
            add(first, result);
            while (events.hasNext()) {
                last = events.next();
                add(last, result);
                if (last.getSeq() % PROGRESS_STEP_EVENTS == 0) {
                    progress.accept(last.getSeq());
                }
            }
            if (last.getType() == EventType.MatchEnded) {
                addResults(result.result());
            }
            finish(first, last);
            return last;
        }
    }

    private void add(Event event, ResultTally result) {
        if (event.getType() == EventType.ActorSpawned) {
            actors.spawn(event);
        }
        suspects.follow(event);
        blanks.follow(event);
        Entry entry = new Entry(event, actors.who(event.getActor()), actors.who(event.getSource()), metaBehind(event));
        deaths += Conventions.isDeath(event) ? 1 : 0;
        findings += event.getType() == EventType.Finding ? 1 : 0;
        if (event.getSeq() > heldSeq) {
            addRows(entry);
        }
        spans.follow(event);
        result.follow(event);
        if (event.getType() == EventType.ActorDespawned) {
            out.add(Tables.ACTORS, actors.despawn(event));
        }
        if (event.getLastOfCommand()) {
            metaInThisCommand.clear();
        } else if (!entry.meta().isEmpty()) {
            metaInThisCommand.put(event.getSeq(), entry.meta());
        }
    }

    private void addRows(Entry entry) {
        Event event = entry.event();
        out.add(Tables.EVENTS, entry);
        event.getChanges().forEach(value -> out.add(Tables.ATTRIBUTE_CHANGES, new Row.Change(entry, value)));
        Impact.forEachOf(event, impact -> out.add(Tables.HITS, hit(entry, impact)));
        if (Conventions.isDeath(event)) {
            out.add(Tables.DEATHS, entry);
        }
        if (event.getCommand() != null) {
            addCommandRows(entry, event.getCommand());
        }
        if (event.getType() == EventType.Finding) {
            out.add(Tables.FINDINGS, new Row.Finding(entry, suspects.notice(event)));
        }
    }

    private Row.Hit hit(Entry entry, Impact impact) {
        return new Row.Hit(
                entry,
                impact,
                blanks.knows(Figure.absorbed, impact) ? impact.absorbed() : null,
                blanks.knows(Figure.overkill, impact) ? impact.overkill() : null,
                blanks.knows(Figure.overheal, impact) ? impact.overheal() : null);
    }

    private void addCommandRows(Entry entry, Command command) {
        if (command.getType() == CommandType.activate) {
            out.add(Tables.ACTIVATIONS, entry);
        }
        if (command.getSetByCaller().isEmpty() && command.getRolls().isEmpty()) {
            return;
        }
        Row.Sent sent = sent(entry, command);
        new TreeMap<>(command.getSetByCaller())
                .forEach((key, value) -> out.add(Tables.SET_BY_CALLER, new Row.CallerValue(sent, key, value)));
        int ordinal = 0;
        for (double roll : command.getRolls()) {
            out.add(Tables.ROLLS, new Row.Roll(sent, ++ordinal, roll));
        }
    }

    private Row.Sent sent(Entry entry, Command command) {
        String source;
        String target;
        if (command.getType() == CommandType.activate) {
            source = command.getActor();
            target = command.getTargets().size() == 1 ? command.getTargets().get(0) : null;
        } else {
            // The event knows the source of an instance or of a spec, which its command need not name.
            source = entry.event().getSource() != null ? entry.event().getSource() : command.getSource();
            target = command.getTarget() != null ? command.getTarget() : command.getActor();
        }
        return new Row.Sent(entry, source, actors.who(source), target, actors.who(target));
    }

    private void addResults(MatchResult result) {
        result.getPlayers().forEach(player -> out.add(Tables.RESULTS, new Row.Result(result, player)));
    }

    /** Ticks and follow-ups carry no command, but an analyst wants the item that they came from. */
    private Map<String, String> metaBehind(Event event) {
        Command command = event.getCommand();
        if (command != null && !command.getMeta().isEmpty()) {
            return command.getMeta();
        }
        if (event.getApplication() != null) {
            return event.getApplication().getSpec().getMeta();
        }
        Span span = spans.of(event);
        return span != null ? span.spec().getMeta() : metaInThisCommand.getOrDefault(event.getCause(), Map.of());
    }

    private void addInterval(Span span, long toMicros, Span.@Nullable Ending ending) {
        out.add(
                Tables.EFFECT_INTERVALS,
                new Row.Interval(span, actors.who(span.actor()), actors.who(span.source()), toMicros, ending));
    }

    /** The row in {@code matches} comes last, so a match that has one has all its rows. */
    private void finish(Event first, Event last) {
        spans.open().forEach(span -> addInterval(span, last.getTMicros(), null));
        actors.living().forEach(life -> out.add(Tables.ACTORS, life));
        out.add(Tables.MATCHES, new Row.Match(first, last, actors.spawns(), deaths, findings));
    }
}
