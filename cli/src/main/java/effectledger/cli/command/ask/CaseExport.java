package effectledger.cli.command.ask;

import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.ServerSource;
import effectledger.cli.print.CaseText;
import effectledger.cli.print.Phrases;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Rulebook;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Overview;
import effectledger.replay.cases.CaseWriter;
import effectledger.replay.suspects.Suspect;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a player's fights into a case: those of the named that they are in, or else their matches on the server. */
record CaseExport(Session session, FightSelection selection) {
    CaseWriter.Written write(List<String> named, Path file, @Nullable PrivateKey key, @Nullable Rulebook rules)
            throws IOException {
        String player = selection.filters.player;
        if (player == null || player.isEmpty()) {
            throw Failure.badInput("A case is about one player. Say which, with --player P.");
        }
        List<FightSource> sources = sources(named);
        // The server's ranking knows nothing of other rules, and would contradict the findings.
        Suspect standing = named.isEmpty() && rules == null && !sources.isEmpty() ? standingOf(player) : null;
        try (CaseWriter writer = new CaseWriter(player, key);
                Progress progress = Progress.of(session.terminal(), "Exporting", sources.size())) {
            long leftOut = 0;
            for (int i = 0; i < sources.size(); i++) {
                Instant startedAt = startOf(sources.get(i));
                leftOut += sources.get(i).read(fight -> writer.add(fight, startedAt)) ? 0 : 1;
                progress.stepTo(i + 1);
            }
            CaseWriter.Written written = writer.write(file, rules, summary -> CaseText.bytes(summary, standing));
            if (leftOut > 0) {
                session.terminal()
                        .note("Left out " + Phrases.count(leftOut, "fight") + " without " + Wording.quote(player)
                                + ".");
            }
            return written;
        }
    }

    /** Loaded dice give no finding, so this may be all that a case has to say. A server that cannot rank still exports. */
    private @Nullable Suspect standingOf(String player) {
        try (Stream<Document<Suspect>> ranking =
                selection.remote.server(session).list("/v1/suspects", selection.filters.ofAnyPlayer(), Suspect.class)) {
            return ranking.map(Document::value)
                    .filter(row -> row.player().equals(player))
                    .findFirst()
                    .orElse(null);
        } catch (Failure unranked) {
            session.terminal()
                    .note("warning: the summary has no comparison with other players. " + unranked.getMessage());
            return null;
        }
    }

    private static @Nullable Instant startOf(FightSource source) {
        return source instanceof ServerSource remote
                ? remote.match().status().map(Overview::startedAt).orElse(null)
                : null;
    }

    private List<FightSource> sources(List<String> named) {
        if (named.isEmpty()) {
            List<FightSource> matches = selection.matchesOf(selection.remote.server(session));
            CaseWriter.requireRoomFor(matches.size());
            return matches;
        }
        if (!selection.filters.ofAnyPlayer().toQuery().isEmpty()) {
            throw Failure.badInput("Name fights, or choose the server's with --since and the like; not both.");
        }
        return named.stream()
                .map(fight -> selection.remote.source(session, fight))
                .toList();
    }
}
