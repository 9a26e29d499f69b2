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
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.replay.cases.CaseWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a player's fights into a case: those of the named that they are in, or else their matches on the server. */
record CaseExport(Session session, FightSelection selection) {
    CaseWriter.Written write(List<String> named, Path file, @Nullable PrivateKey key, @Nullable Rulebook rules)
            throws IOException {
        String player = selection.filters.player;
        if (player == null || player.isEmpty()) {
            throw Failure.badInput("A case is about one player. Say which, with --player P.");
        }
        List<FightSource> sources = sources(player, named);
        try (CaseWriter writer = new CaseWriter(player, key);
                Progress progress = Progress.of(session.terminal(), "Exporting", sources.size())) {
            long leftOut = 0;
            for (int i = 0; i < sources.size(); i++) {
                Instant startedAt = startOf(sources.get(i));
                leftOut += sources.get(i).read(fight -> writer.add(fight, startedAt)) ? 0 : 1;
                progress.stepTo(i + 1);
            }
            CaseWriter.Written written = writer.write(file, rules, CaseText::bytes);
            if (leftOut > 0) {
                session.terminal()
                        .note("Left out " + Phrases.count(leftOut, "fight") + " without " + Wording.quote(player)
                                + ".");
            }
            return written;
        }
    }

    private static @Nullable Instant startOf(FightSource source) {
        return source instanceof ServerSource remote
                ? remote.match().status().map(Overview::startedAt).orElse(null)
                : null;
    }

    private List<FightSource> sources(String player, List<String> named) {
        if (named.isEmpty()) {
            List<FightSource> matches = selection.matchesOf(selection.remote.server(session));
            CaseWriter.requireRoomFor(matches.size());
            return matches;
        }
        String onlyThePlayer = Parameters.none().with("player", player).toQuery();
        if (!selection.filters.query().toQuery().equals(onlyThePlayer)) {
            throw Failure.badInput("Name fights, or choose the server's with --since and the like; not both.");
        }
        return named.stream()
                .map(fight -> selection.remote.source(session, fight))
                .toList();
    }
}
