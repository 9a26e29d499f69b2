package effectledger.replay.whatif;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.InvalidRules;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Redecider;
import effectledger.engine.Rulebook;
import effectledger.replay.BadQuestion;
import effectledger.replay.Budget;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.state.Events;
import effectledger.replay.timeline.TimelineIndex;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Runs a fight's commands twice, side by side: as they were, and with a change. It holds the two states and few events.
 * The commands stay what the players did; it cannot know what they would have done instead.
 */
public final class WhatIf {
    private static final int EVENTS_AHEAD = 32;

    /** What the two runs draw. Each numbers its own events, not as the record does. */
    public record Drawn(TimelineIndex unchanged, TimelineIndex changed) {}

    /** @param ownStart whether the changed run's start names the rules that were tried */
    private record Wanted(
            boolean ownStart, long mostListed, Consumer<Event> unchangedEvents, Consumer<Event> changedEvents) {}

    private WhatIf() {}

    /**
     * What the change would have changed.
     *
     * @throws BadQuestion if a command to leave out is not in the fight, or the rules cannot be run
     */
    public static Outcome run(Fight fight, Plugins plugins, Change change) {
        return run(fight, plugins, change, Outcome.USUALLY_LISTED);
    }

    /** The same, with at most so many items in each of its lists. */
    public static Outcome run(Fight fight, Plugins plugins, Change change, long mostListed) {
        return run(fight, plugins, change, new Wanted(false, mostListed, event -> {}, event -> {}));
    }

    public static Drawn timelines(Fight fight, Plugins plugins, Change change) {
        Drawn drawn = new Drawn(new TimelineIndex(), new TimelineIndex());
        drawn.unchanged.under(fight.rules());
        drawn.changed.under(requireNonNullElse(change.rules(), fight.rules()));
        run(fight, plugins, change, new Wanted(false, 0, drawn.unchanged::add, drawn.changed::add));
        return drawn;
    }

    /** Hands over the changed run as a match of its own, whose start names the rules that were tried. */
    static Outcome play(Fight fight, Plugins plugins, Change change, Consumer<Event> changedEvents) {
        return run(fight, plugins, change, new Wanted(true, Outcome.USUALLY_LISTED, event -> {}, changedEvents));
    }

    private static Outcome run(Fight fight, Plugins plugins, Change change, Wanted wanted) {
        Event started = Events.one(fight, 1);
        Terms terms = Events.terms(started);
        if (change.without().contains(started.getCommandSeq())) {
            throw new BadQuestion("Command " + started.getCommandSeq() + " is the start, which cannot be left out.");
        }
        boolean recorded = terms.getAuthority() == Authority.game;
        Rulebook own = runnable(
                recorded && change.baseline() != null
                        ? compile(change.baseline(), plugins)
                        : RerunRules.cached(fight.rules(), terms, plugins));
        Rulebook patch = change.rules() == null ? null : runnable(compile(change.rules(), plugins));
        Rulebook tried = requireNonNullElse(patch, own);
        // Recording reads no rules. Both runs go without, so that what checking notes is no difference between them.
        WhatIfRun before =
                new WhatIfRun(recorded ? Rulebook.EMPTY : own, started, fight.budget(), wanted.unchangedEvents);
        WhatIfRun after = new WhatIfRun(
                recorded ? Rulebook.EMPTY : tried,
                wanted.ownStart ? startUnder(tried, started) : started,
                fight.budget(),
                wanted.changedEvents);
        GameReports reports = new GameReports(before, after, own.model(), tried.model());
        Turns turns = recorded
                ? new RecordedTurns(before, after, reports, new Redecider(started, own, patch))
                : new DecidedTurns(before, after, reports);
        AdoptedObservations observations = new AdoptedObservations(before, after);
        RunDifferences comparison = new RunDifferences(before, after, wanted.mostListed);
        SortedSet<Long> unmet = new TreeSet<>(change.without());

        forEachEvent(fight, (event, upcoming) -> {
            observations.noteRecorded(event);
            before.noteRecorded(event);
            after.noteRecorded(event);
            Command sent = event.getCommand();
            if (sent != null) {
                Command command = recorded ? sent : observations.filter(sent);
                boolean leftOut = unmet.remove(event.getCommandSeq());
                before.beginTurn();
                after.beginTurn();
                turns.take(command, event.getCommandSeq(), leftOut, upcoming);
                reports.follow();
                comparison.note(command, event.getCommandSeq(), leftOut);
            }
        });
        if (!unmet.isEmpty()) {
            throw new BadQuestion("The match %s has no command %d. Give a command's seq, not an event's."
                    .formatted(fight.match(), unmet.first()));
        }
        List<String> notes = new ArrayList<>(recorded ? List.of() : RerunRules.pluginChanges(own, terms));
        if (!before.state.terms().equals(terms)) {
            notes.add("The plug-ins changed under this match. Both runs use the versions here throughout.");
        }
        notes.addAll(observations.livesChanged());
        return comparison.outcome(fight.match(), observations.ignored(), turns.coverage(), reports, notes);
    }

    private static Event startUnder(Rulebook book, Event started) {
        List<Event> events = new ArrayList<>();
        new Rerun(book, Events.terms(started), new MatchState(), Budget.UNLIMITED)
                .decide(RequiredFields.command(started), events::add);
        return events.get(0);
    }

    /** Hands over each event after the start, with the next few. */
    private static void forEachEvent(Fight fight, BiConsumer<Event, Collection<Event>> action) {
        Deque<Event> upcoming = new ArrayDeque<>();
        try (Stream<Event> events = fight.events(2)) {
            Iterator<Event> unread = events.iterator();
            while (unread.hasNext() || !upcoming.isEmpty()) {
                while (unread.hasNext() && upcoming.size() <= EVENTS_AHEAD) {
                    upcoming.add(unread.next());
                }
                action.accept(upcoming.remove(), upcoming);
            }
        }
    }

    private static Rulebook compile(Rules rules, Plugins plugins) {
        try {
            return Rulebook.compile(rules, plugins);
        } catch (InvalidRules e) {
            throw new BadQuestion("The other rules are not valid: " + e.getMessage());
        }
    }

    private static Rulebook runnable(Rulebook book) {
        if (!book.missingPlugins().isEmpty()) {
            throw new BadQuestion("A what-if needs the plug-ins that the rules name. Put these on the class path: "
                    + String.join(", ", book.missingPlugins()) + ".");
        }
        return book;
    }
}
