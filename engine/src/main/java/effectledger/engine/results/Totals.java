package effectledger.engine.results;

import effectledger.engine.evidence.Tallies;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.PlayerEvidence;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.PlayerTotals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sums results by player. Matches may come in any order, which shows at most in the last digits of damage and healing. */
public final class Totals {
    private Totals() {}

    /** The aggregate of each player of these results, by id. */
    public static Map<String, PlayerAggregate> of(Stream<MatchResult> results) {
        Map<String, PlayerAggregate> byPlayer = new TreeMap<>();
        results.flatMap(result -> byPlayer(result).stream())
                .forEachOrdered(played ->
                        byPlayer.compute(played.getResult().getPlayer(), (player, before) -> add(before, played)));
        return byPlayer;
    }

    public static List<PlayerMatch> byPlayer(MatchResult result) {
        return result.getPlayers().stream()
                .map(player ->
                        new PlayerMatch(result.getMatch(), result.getStartedAt(), result.getTMicros(), player, false))
                .toList();
    }

    /** A player's aggregate with one more match. Before their first they have none. */
    public static PlayerAggregate add(@Nullable PlayerAggregate before, PlayerMatch played) {
        PlayerEvidence earlier = before == null ? null : before.getEvidence();
        PlayerEvidence evidence =
                Tallies.of(played.getMatch(), played.getResult().getEvidence());
        return new PlayerAggregate(
                sum(before == null ? null : before.getTotals(), totalsOf(played)),
                earlier == null ? evidence : Tallies.sum(earlier, evidence));
    }

    private static PlayerTotals totalsOf(PlayerMatch played) {
        PlayerResult result = played.getResult();
        return new PlayerTotals(
                result.getPlayer(),
                result.getName(),
                result.getTeam(),
                played.getMatch(),
                played.getStartedAt(),
                1L,
                played.getTMicros(),
                result.getKills(),
                result.getPlayerKills(),
                result.getDeaths(),
                result.getDamage(),
                result.getHealing(),
                result.getFindings(),
                result.getFavouring());
    }

    private static PlayerTotals sum(@Nullable PlayerTotals some, PlayerTotals more) {
        if (some == null) {
            return more;
        }
        PlayerTotals newer = Comparator.comparingLong(PlayerTotals::getLastStartedAt)
                                .thenComparing(PlayerTotals::getLastMatch)
                                .compare(some, more)
                        > 0
                ? some
                : more;
        return new PlayerTotals(
                newer.getPlayer(),
                newer.getName(),
                newer.getTeam(),
                newer.getLastMatch(),
                newer.getLastStartedAt(),
                some.getMatches() + more.getMatches(),
                some.getPlayedMicros() + more.getPlayedMicros(),
                some.getKills() + more.getKills(),
                some.getPlayerKills() + more.getPlayerKills(),
                some.getDeaths() + more.getDeaths(),
                some.getDamage() + more.getDamage(),
                some.getHealing() + more.getHealing(),
                some.getFindings() + more.getFindings(),
                some.getFavouring() + more.getFavouring());
    }
}
