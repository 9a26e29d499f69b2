package effectledger.replay.players;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.Catalogue;
import effectledger.schemas.PlayerResult;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A player in one match. Kills, deaths, damage and healing are null until the match has its result.
 *
 * @param name the match's title
 * @param findings those whose suspect the player is
 * @param partial as in the match's {@link Overview}, like {@code archived} and {@code held}
 */
public record Appearance(
        String match,
        String status,
        @Nullable Instant startedAt,
        @Nullable String name,
        @Nullable String map,
        String rulesName,
        @Nullable String rulesVersion,
        long tMicros,
        @Nullable String playerName,
        @Nullable String team,
        @Nullable Long kills,
        @Nullable Long deaths,
        @Nullable Double damage,
        @Nullable Double healing,
        long findings,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean partial,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String archived,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean held) {

    public static Appearance of(String player, Overview match, Catalogue catalogue) {
        Optional<PlayerResult> result = catalogue.result(match.match()).stream()
                .flatMap(whole -> whole.getPlayers().stream())
                .filter(part -> part.getPlayer().equals(player))
                .findFirst();
        return new Appearance(
                match.match(),
                match.status(),
                match.startedAt(),
                match.name(),
                match.map(),
                match.rulesName(),
                match.rulesVersion(),
                match.tMicros(),
                match.names().get(player),
                match.teams().get(player),
                result.map(PlayerResult::getKills).orElse(null),
                result.map(PlayerResult::getDeaths).orElse(null),
                result.map(PlayerResult::getDamage).orElse(null),
                result.map(PlayerResult::getHealing).orElse(null),
                result.map(PlayerResult::getFindings).orElseGet(() -> findingsSoFar(player, match, catalogue)),
                match.partial(),
                match.archived(),
                match.held());
    }

    private static long findingsSoFar(String player, Overview match, Catalogue catalogue) {
        try (Stream<FindingRow> all = catalogue.findings(match.match())) {
            return all.filter(row -> player.equals(row.finding().getSuspectPlayer()))
                    .count();
        }
    }
}
