package effectledger.replay.players;

import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.Search;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one instance has of a {@link PlayerPage}. Each list has one row more than the page, if there is one.
 *
 * @param career null if the player's totals belong on another instance
 */
public record PlayerShare(@Nullable Career career, List<Appearance> matches, List<FindingRow> findings) {
    /** The lists are of matches that began before {@code until}. On a server, it reads no events of an ended match. */
    public static PlayerShare of(Catalogue catalogue, String player, @Nullable Instant until, int limit) {
        Career career = !catalogue.holdsPlayer(player)
                ? null
                : catalogue
                        .player(player)
                        .map(aggregate -> Career.of(aggregate.getTotals()))
                        .orElse(Career.ahead(null, null));
        try (Stream<Overview> matches = catalogue.matches(Search.ofPlayer(player, until));
                Stream<FindingRow> findings = catalogue.findingsAgainst(player, until)) {
            return new PlayerShare(
                    career,
                    matches.limit(limit + 1L)
                            .map(match -> Appearance.of(player, match, catalogue))
                            .toList(),
                    findings.limit(limit + 1L).toList());
        }
    }
}
