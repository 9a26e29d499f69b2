package effectledger.replay.answers;

import static effectledger.formats.source.Wording.quote;
import static java.util.stream.Collectors.toSet;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.audit.CheckListing;
import effectledger.replay.audit.Checks;
import effectledger.replay.explain.Explain;
import effectledger.replay.report.Report;
import effectledger.replay.report.ReportRequest;
import effectledger.replay.report.Reports;
import effectledger.replay.state.EventFilter;
import effectledger.replay.state.Events;
import effectledger.replay.state.Moment;
import effectledger.replay.state.States;
import effectledger.replay.verify.Verification;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.Outcome;
import effectledger.replay.whatif.WhatIf;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Answers a question about a fight, the same for a file as for a match on a server. A question that makes no sense is a
 * {@link BadQuestion}. Thread-safe.
 */
public final class Answers {
    /** With the plug-ins on the class path. */
    public static final Answers USUAL = new Answers(() -> Installed.PLUGINS);

    private final Supplier<Plugins> plugins;

    public Answers(Supplier<Plugins> plugins) {
        this.plugins = plugins;
    }

    /**
     * The items of a list, read as they are asked for; or else the one answer. Close the stream.
     *
     * @param other the rules to try, for a question that takes some
     */
    public Stream<?> ask(Fight fight, Question question, Parameters parameters, @Nullable Rules other) {
        return switch (question) {
            case STATUS -> Stream.of(FightSummary.of(fight).overview());
            case STATE -> Stream.of(state(fight, parameters));
            case EVENTS -> events(fight, parameters);
            case COMMANDS -> commands(fight, parameters);
            case DIGEST -> Stream.of(digest(fight, parameters));
            case EXPLAIN -> Stream.of(explain(fight, parameters, other));
            case REPORT -> Stream.of(report(fight, parameters));
            case VERIFY -> Stream.of(verification(parameters).of(fight));
            case CHECKS -> Stream.of(checks(fight, parameters, other));
            case WHAT_IF -> Stream.of(whatIf(fight, parameters, other));
            case TIMELINE -> Stream.of(new Timelines(plugins).ask(fight, parameters, other));
        };
    }

    public Report report(Fight fight, Parameters parameters) {
        ReportRequest request =
                new ReportRequest(parameters.micros("from"), parameters.micros("to"), parameters.flag("credit", true));
        return Reports.of(fight, plugins.get(), request);
    }

    /** The check that the parameters ask for, for a caller that has more to check against than one fight. */
    public Verification verification(Parameters parameters) {
        return new Verification(plugins.get()).expectHash(parameters.text("expect-hash"));
    }

    static Change change(Parameters parameters, @Nullable Rules other) {
        return new Change(Set.copyOf(parameters.counts("without")), other);
    }

    /** What would have changed without some commands, under other rules, or both. */
    public Outcome whatIf(Fight fight, Parameters parameters, @Nullable Rules other) {
        if (other == null && parameters.all("without").isEmpty()) {
            throw new BadQuestion("Say what to change: commands to go without, other rules, or both.");
        }
        return WhatIf.run(
                fight, plugins.get(), change(parameters, other), parameters.count("limit", Outcome.USUALLY_LISTED));
    }

    /** The same, where the rules that the game of a recorded match followed are given too. */
    public Outcome whatIf(Fight fight, Parameters parameters, @Nullable Rules other, Rules baseline) {
        return WhatIf.run(
                fight, plugins.get(), new Change(change(parameters, other).without(), other, baseline));
    }

    private static State state(Fight fight, Parameters parameters) {
        MatchState state = States.at(fight, moment(parameters));
        List<String> ids = parameters.all("actor");
        Long atMicros = parameters.micros("at");
        // Past the last event, timers that the match never ran would have changed it: say how far the record goes.
        return State.of(
                state,
                atMicros != null && state.seq() < fight.lastSeq() ? atMicros : state.clockMicros(),
                ids.isEmpty()
                        ? state.actors()
                        : ids.stream().map(id -> actor(state, id)).toList());
    }

    private static Actor actor(MatchState state, String id) {
        Actor actor = state.actor(id);
        if (actor == null) {
            throw new BadQuestion("There is no actor " + quote(id) + " in the match at that point."
                    + Wording.didYouMean(
                            id, state.actors().stream().map(Actor::id).toList()));
        }
        return actor;
    }

    private static Moment moment(Parameters parameters) {
        Long atMicros = parameters.micros("at");
        Long seq = parameters.count("seq");
        if (atMicros != null && seq != null) {
            throw new BadQuestion("Give at or seq, not both.");
        }
        return atMicros != null ? Moment.atTime(atMicros) : seq != null ? Moment.atSeq(seq) : Moment.END;
    }

    private static Stream<Event> events(Fight fight, Parameters parameters) {
        long limit = parameters.count("limit", Long.MAX_VALUE);
        EventFilter filter = filter(parameters);
        List<Event> earlier = Events.leadingUpTo(fight, filter, parameters.count("back", 0));
        return Stream.concat(earlier.stream(), Events.select(fight, filter)).limit(limit);
    }

    private Checks checks(Fight fight, Parameters parameters, @Nullable Rules other) {
        CheckListing.Wanted wanted = new CheckListing.Wanted(
                filter(parameters),
                parameters.text("outcome"),
                parameters.text("effect"),
                parameters.count("limit", CheckListing.MOST_LISTED));
        return CheckListing.of(fight, plugins.get(), other, wanted);
    }

    private static EventFilter filter(Parameters parameters) {
        return new EventFilter(
                parameters.count("after", 0),
                parameters.micros("from"),
                parameters.micros("to"),
                Set.copyOf(parameters.all("actor")),
                parameters.all("type").stream()
                        .flatMap(types -> Stream.of(types.split(",")))
                        .map(EventFilter::type)
                        .collect(toSet()));
    }

    private static Stream<Command> commands(Fight fight, Parameters parameters) {
        long first = parameters.count("from-seq", 0);
        long last = parameters.count("to-seq", Long.MAX_VALUE);
        return fight.events(1)
                .takeWhile(event -> event.getCommandSeq() <= last)
                .filter(event -> event.getCommandSeq() >= first)
                .map(Event::getCommand)
                .filter(Objects::nonNull);
    }

    private static Digest digest(Fight fight, Parameters parameters) {
        CommandDigest digest = new CommandDigest();
        try (Stream<Command> commands = commands(fight, parameters)) {
            commands.forEachOrdered(digest::add);
        }
        return new Digest(digest.commands(), digest.hex());
    }

    private Object explain(Fight fight, Parameters parameters, @Nullable Rules other) {
        String actor = parameters.text("actor");
        String attribute = parameters.text("attribute");
        Long seq = parameters.count("seq");
        Moment moment = moment(parameters);
        if (actor != null && attribute != null) {
            return Explain.value(fight, plugins.get(), actor, attribute, moment, other);
        } else if (actor == null && attribute == null && seq != null) {
            return Explain.hit(fight, plugins.get(), seq, other);
        }
        throw new BadQuestion("Give an actor and an attribute to explain a value, or a seq alone to explain a hit.");
    }

    /** Looked up on first need: most questions only fold, and need none. */
    private static final class Installed {
        static final Plugins PLUGINS = Plugins.discover();
    }
}
