package effectledger.replay.suspects;

import effectledger.replay.suspects.Reason.Force;
import effectledger.replay.suspects.TallyIndex.Cell;
import effectledger.schemas.MeasureKind;
import java.util.List;
import java.util.Map;

/** Finds the players whose values are better than those of comparable players. */
final class AverageTests {
    private final TallyIndex tallies;
    private final Lag lag;

    AverageTests(TallyIndex tallies, Lag lag) {
        this.tallies = tallies;
        this.lag = lag;
    }

    /** Gives each player their reason, if any. */
    void test(Topic topic, Family family) {
        boolean hits = topic.kind() == MeasureKind.damage || topic.kind() == MeasureKind.healing;
        boolean drawn = topic.kind() == MeasureKind.roll || topic.kind() == MeasureKind.setByCaller;
        int betterWay = drawn ? tallies.betterWay(topic) : 1;
        Map<Entrant, List<Cell>> cells = tallies.byPlayer(topic);
        Comparison comparison = tallies.compareAverages(topic);
        comparison.standings.forEach((player, standing) -> {
            Spread others = comparison.spreadWithout(player, standing);
            if (others.players() < Comparison.LEAST_OTHERS) {
                return;
            }
            double lead = standing.excess() - others.centre();
            int way = betterWay != 0 ? betterWay : lead < 0 ? -1 : 1;
            double chance = others.chanceOf(way * lead, Math.max(standing.variance(), standing.ownVariance()));
            boolean enough = Comparison.isSeenIn(Comparison.LEAST_MATCHES, player, standing);
            boolean excused = topic.kind() == MeasureKind.gain && lag.explainsSizes(topic, player);
            if (chance < 0.5 && !excused) {
                List<Cell> own = cells.getOrDefault(player, List.of());
                player.add(new Reason(
                        family,
                        hits ? Force.MAY_BE_SKILL : enough ? Force.FLAGS : Force.RANKS,
                        Reason.surpriseOf(betterWay == 0 ? 2 * chance : chance),
                        () -> ReasonWords.average(topic, standing, way),
                        () -> TallyIndex.notable(own, way)));
            }
        });
        family.count(hits || comparison.isLevel() ? 0 : comparison.playersSeenIn(Comparison.LEAST_MATCHES));
    }
}
