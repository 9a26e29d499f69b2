package effectledger.replay.players;

import effectledger.engine.results.Totals;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerTotals;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A career over some of a player's matches. The newest of them gave it its name and team. */
public record PartialCareer(Career career, long lastStartedAt, String lastMatch) {
    private static final Comparator<PartialCareer> OLDEST_FIRST =
            Comparator.comparingLong(PartialCareer::lastStartedAt).thenComparing(PartialCareer::lastMatch);

    static Optional<PartialCareer> of(String player, Stream<MatchResult> results) {
        return results.flatMap(result -> Totals.byPlayer(result).stream())
                .filter(played -> played.getResult().getPlayer().equals(player))
                .map(played -> of(Totals.add(null, played).getTotals()))
                .reduce(PartialCareer::plus);
    }

    private static PartialCareer of(PlayerTotals totals) {
        return new PartialCareer(Career.of(totals), totals.getLastStartedAt(), totals.getLastMatch());
    }

    PartialCareer plus(PartialCareer other) {
        return OLDEST_FIRST.compare(this, other) < 0
                ? other.plus(this)
                : new PartialCareer(career.plus(other.career), lastStartedAt, lastMatch);
    }
}
