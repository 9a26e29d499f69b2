package effectledger.replay.players;

import effectledger.schemas.PlayerTotals;
import org.jspecify.annotations.Nullable;

/** A player's {@link PlayerTotals} as an answer shows them. They cover the matches that have ended. */
public record Career(
        @Nullable String name,
        @Nullable String team,
        long matches,
        long playedMicros,
        long kills,
        long playerKills,
        long deaths,
        double damage,
        double healing,
        long findings,
        long favouring) {

    /** That of a player whose first match has yet to end. */
    static Career ahead(@Nullable String name, @Nullable String team) {
        return new Career(name, team, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    Career plus(Career earlier) {
        return new Career(
                name,
                team,
                matches + earlier.matches,
                playedMicros + earlier.playedMicros,
                kills + earlier.kills,
                playerKills + earlier.playerKills,
                deaths + earlier.deaths,
                damage + earlier.damage,
                healing + earlier.healing,
                findings + earlier.findings,
                favouring + earlier.favouring);
    }

    static Career of(PlayerTotals totals) {
        return new Career(
                totals.getName(),
                totals.getTeam(),
                totals.getMatches(),
                totals.getPlayedMicros(),
                totals.getKills(),
                totals.getPlayerKills(),
                totals.getDeaths(),
                totals.getDamage(),
                totals.getHealing(),
                totals.getFindings(),
                totals.getFavouring());
    }
}
