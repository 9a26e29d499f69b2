package effectledger.replay.players;

import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.MatchPrefixes;
import effectledger.replay.catalogue.Search;
import effectledger.schemas.MatchResult;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one instance has of a {@link PlayerPage}. Each list has one row more than the page, if there is one.
 *
 * @param career null if the player's totals belong on another instance, or cover matches that the asker may not know of
 * @param partial for such an asker, the sum over those of this instance's matches that they may know of
 */
public record PlayerShare(
        @Nullable Career career, @Nullable PartialCareer partial, List<Appearance> matches, List<FindingRow> findings) {

    /** The lists are of matches that began before {@code until}. On a server, it reads no events of an ended match. */
    public static PlayerShare of(
            Catalogue catalogue, MatchPrefixes within, String player, @Nullable Instant until, int limit) {
        Career career = within.coversAll() ? career(catalogue, player) : null;
        PartialCareer partial = within.coversAll() ? null : partial(catalogue, within, player);
        try (Stream<Overview> matches =
                        catalogue.matches(Search.ofPlayer(player, until).keptTo(within));
                Stream<FindingRow> findings = catalogue.findingsAgainst(player, until)) {
            return new PlayerShare(
                    career,
                    partial,
                    matches.limit(limit + 1L)
                            .map(match -> Appearance.of(player, match, catalogue))
                            .toList(),
                    findings.filter(row -> within.covers(row.finding().getMatch()))
                            .limit(limit + 1L)
                            .toList());
        }
    }

    /** The career that the shares of all instances tell. Empty if none of them could read the player's totals. */
    public static Optional<Career> careerIn(List<PlayerShare> shares, MatchPrefixes within) {
        if (within.coversAll()) {
            return shares.stream()
                    .map(PlayerShare::career)
                    .filter(Objects::nonNull)
                    .findFirst();
        }
        return Optional.of(shares.stream()
                .map(PlayerShare::partial)
                .filter(Objects::nonNull)
                .reduce(PartialCareer::plus)
                .map(PartialCareer::career)
                .orElse(Career.ahead(null, null)));
    }

    private static @Nullable Career career(Catalogue catalogue, String player) {
        return !catalogue.holdsPlayer(player)
                ? null
                : catalogue
                        .player(player)
                        .map(aggregate -> Career.of(aggregate.getTotals()))
                        .orElse(Career.ahead(null, null));
    }

    private static @Nullable PartialCareer partial(Catalogue catalogue, MatchPrefixes within, String player) {
        try (Stream<MatchResult> results =
                catalogue.results(Search.ofPlayer(player, null).keptTo(within))) {
            return PartialCareer.of(player, results).orElse(null);
        }
    }
}
