package effectledger.replay.suspects;

import effectledger.engine.evidence.Tallies;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.PlayerEvidence;
import effectledger.schemas.PlayerTotals;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some of a player's matches tell of them. */
public record Dossier(String player, @Nullable String name, PlayerEvidence evidence) {
    /** That of all their matches. */
    public static Dossier of(PlayerAggregate aggregate) {
        PlayerTotals totals = aggregate.getTotals();
        return new Dossier(
                totals.getPlayer(),
                totals.getName(),
                Objects.requireNonNullElseGet(
                        aggregate.getEvidence(), () -> new PlayerEvidence(totals.getMatches(), 0L, List.of(), true)));
    }

    /** One for each player of the match. */
    public static Stream<Dossier> allOf(MatchResult result) {
        return result.getPlayers().stream()
                .map(player -> new Dossier(
                        player.getPlayer(), player.getName(), Tallies.of(result.getMatch(), player.getEvidence())));
    }
}
