package effectledger.cli.command.ask;

import effectledger.cli.command.ServerOptions;
import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.ServerSource;
import effectledger.cli.print.WhatIfReach;
import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.remote.Server;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.Terminal;
import effectledger.engine.Plugins;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Overview;
import effectledger.replay.tables.FightSink;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.ChangedFights;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** The fights that a command is about: those named, or else the server's matches. */
final class FightSelection {
    @Mixin
    MatchFilters filters = new MatchFilters();

    @Mixin
    ServerOptions remote = new ServerOptions();

    /** How many fights were looked at, and how many of them gave how many events. */
    record Loaded(long fights, long fightsAdded, long eventsAdded) {}

    List<FightSource> sources(Session session, List<String> named) {
        refuseFiltersWith(named);
        return named.isEmpty()
                ? matchesOf(remote.server(session))
                : named.stream().map(fight -> remote.source(session, fight)).toList();
    }

    /** For a command that has nothing to say of none. */
    List<FightSource> atLeastOne(Session session, List<String> named) {
        List<FightSource> sources = sources(session, named);
        if (sources.isEmpty()) {
            throw Failure.badInput(
                    filters.query().toQuery().isEmpty()
                            ? "The server has no matches yet. Send some, or name fight files."
                            : "No match on the server fits those filters. \"ledger matches\" lists those that it has.");
        }
        return sources;
    }

    /**
     * Adds the fights one at a time, so that only one download is ever on disk.
     *
     * @param heldSeq for a match, the last event that the sink already has
     * @param change null to add them as they were
     */
    Loaded addTo(
            FightSink sink,
            Session session,
            List<String> named,
            ToLongFunction<String> heldSeq,
            @Nullable Change change)
            throws IOException {
        if (change == null) {
            return addTo(sink, session, named, heldSeq);
        }
        ChangedFights changed = new ChangedFights(sink, Plugins.discover(), change);
        // A changed fight has other numbers than the server's, so only running it shows what is new.
        Loaded loaded = addTo(changed, session, named, match -> 0);
        WhatIfReach.note(session.terminal(), changed);
        return loaded;
    }

    private Loaded addTo(FightSink sink, Session session, List<String> named, ToLongFunction<String> heldSeq)
            throws IOException {
        List<FightSource> subjects = sources(session, named);
        long fightsAdded = 0;
        long eventsAdded = 0;
        for (int i = 0; i < subjects.size(); i++) {
            String task = "Fight " + (i + 1) + " of " + subjects.size();
            long events = add(subjects.get(i), sink, heldSeq, task, session.terminal());
            fightsAdded += Long.signum(events);
            eventsAdded += events;
        }
        return new Loaded(subjects.size(), fightsAdded, eventsAdded);
    }

    /** Filters choose among a server's matches, and would be ignored beside anything named. */
    void refuseFiltersWith(List<String> named) {
        if (!named.isEmpty() && !filters.query().toQuery().isEmpty()) {
            throw Failure.badInput("Name fights, or choose the server's with --player and the like; not both.");
        }
    }

    List<FightSource> matchesOf(Server server) {
        try (Stream<Document<Overview>> matches =
                server.list("/v1/matches", new ListPage<>(null).asking(filters.query()), Overview.class)) {
            return matches.<FightSource>map(status -> new ServerSource(
                            new RemoteMatch(server, status.value().match())))
                    .toList();
        }
    }

    private static long add(
            FightSource source, FightSink sink, ToLongFunction<String> heldSeq, String task, Terminal terminal)
            throws IOException {
        Overview status =
                source instanceof ServerSource remote ? remote.match().status().orElse(null) : null;
        if (status != null && status.seq() <= heldSeq.applyAsLong(status.match())) {
            return 0;
        }
        Instant startedAt = status == null ? null : status.startedAt();
        return source.read(fight -> {
            try (Progress progress = Progress.of(terminal, task, fight.lastSeq())) {
                return sink.add(fight, startedAt, progress::stepTo);
            }
        });
    }
}
