package effectledger.cli.command.ask;

import effectledger.replay.answers.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which of a server's matches are meant. */
final class MatchFilters {
    @Option(names = "--player", paramLabel = "P", description = "Only those of this player id.")
    @Nullable
    String player;

    @Option(
            names = "--since",
            paramLabel = "D",
            description = "Only matches that began on or after this date or time (UTC), as 2026-01-31 or"
                    + " 2026-01-31T18:30Z.")
    @Nullable
    String since;

    @Option(
            names = "--until",
            paramLabel = "D",
            description = "Only matches that began by then; a date counts in full.")
    @Nullable
    String until;

    @Option(names = "--rules-version", paramLabel = "V", description = "Only under this version label or rules hash.")
    @Nullable
    String rulesVersion;

    @Option(names = "--status", paramLabel = "S", description = "Only matches that are open, or ended.")
    @Nullable
    String status;

    @Option(
            names = "--meta",
            paramLabel = "KEY=VALUE",
            description = "Only matches whose start or end has this in its meta. Repeat it to ask for several.")
    List<String> meta = new ArrayList<>();

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "Only matches with this in their id, their title or a player's name.")
    @Nullable
    String search;

    Parameters query() {
        return ofAnyPlayer().with("player", player);
    }

    Parameters ofAnyPlayer() {
        return Parameters.of(Map.of("meta", meta))
                .with("status", status)
                .with("search", search)
                .with("since", since)
                .with("until", until)
                .with("rules-version", rulesVersion);
    }
}
