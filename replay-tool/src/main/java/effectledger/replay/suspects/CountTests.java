package effectledger.replay.suspects;

import effectledger.replay.suspects.Reason.Force;
import effectledger.replay.suspects.TallyIndex.Cell;
import effectledger.schemas.MeasureKind;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.FisherExactTest;
import org.jspecify.annotations.Nullable;

/** Finds the players to whom something happens more often, for their chances, than to comparable players. */
final class CountTests {
    private static final FisherExactTest FISHER =
            FisherExactTest.withDefaults().with(AlternativeHypothesis.GREATER_THAN);
    private static final int LEAST_MARKED_MATCHES = 3;
    private static final double LEAST_RATIO = 1.5;
    private static final double WORTH_EXCUSING = 2;

    private final TallyIndex tallies;
    private final Lag lag;

    CountTests(TallyIndex tallies, Lag lag) {
        this.tallies = tallies;
        this.lag = lag;
    }

    /** Gives each player their reason, if any. */
    void test(Topic topic, Family family) {
        Comparison comparison = tallies.compareCounts(topic);
        Map<Entrant, Double> unfavourable = tallies.sums(topic.unfavourable());
        tallies.byPlayer(topic).forEach((player, cells) -> {
            double found = cells.stream().mapToDouble(Cell::sum).sum();
            Supplier<List<String>> matches = () -> TallyIndex.notable(cells, 1);
            Standing standing = comparison.standings.get(player);
            Spread others = standing == null ? Spread.NONE : comparison.spreadWithout(player, standing);
            if (standing == null || others.players() < Comparison.LEAST_OTHERS) {
                if (topic.kind() == MeasureKind.favourable) {
                    player.add(new Reason(
                            family, Force.INFORMS, found, () -> ReasonWords.uncompared(topic, found), matches));
                }
                return;
            }
            double surprise = Reason.surpriseOf(chance(standing, others));
            String excuse = excuse(topic, player, found, unfavourable.getOrDefault(player, 0.0));
            if (excuse == null && surprise > 0) {
                Force force = mayFlag(topic, player, standing) ? Force.FLAGS : Force.RANKS;
                player.add(new Reason(family, force, surprise, () -> ReasonWords.rate(topic, standing), matches));
            } else if (surprise >= WORTH_EXCUSING) {
                player.add(new Reason(
                        family,
                        Force.INFORMS,
                        surprise,
                        () -> ReasonWords.rate(topic, standing) + " " + excuse,
                        matches));
            }
        });
        family.count(topic.kind() == MeasureKind.unclear ? 0 : comparison.standings.size());
    }

    private static boolean mayFlag(Topic topic, Entrant player, Standing standing) {
        return topic.kind() != MeasureKind.unclear
                && Math.min(standing.own.marked(), player.played) >= LEAST_MARKED_MATCHES
                && standing.own.mean() >= LEAST_RATIO * standing.usual();
    }

    private @Nullable String excuse(Topic topic, Entrant player, double favourable, double unfavourable) {
        if (topic.kind() != MeasureKind.favourable) {
            return null;
        }
        if (favourable <= 2 * unfavourable) {
            return ReasonWords.bothWays(unfavourable);
        }
        return lag.explains(topic, player, favourable) ? ReasonWords.FROM_LAG : null;
    }

    /**
     * The t-test alone would be fooled by one bad match, where something is rare. So either more of the player's
     * matches have it than of others', by Fisher's test, or their rate is high steadily. Two tries double the chance.
     */
    static double chance(Standing standing, Spread others) {
        double lead = standing.excess() - others.centre();
        double ofRate = others.chanceOf(lead, standing.variance());
        if (ofRate >= 0.5) {
            return 1;
        }
        Sums own = standing.own;
        double leastOfACount = own.mean() / own.count();
        double ofSteadyRate = own.matches() < Comparison.LEAST_MATCHES
                ? 1
                : others.chanceOf(lead, Math.max(standing.variance(), Math.max(standing.ownVariance(), leastOfACount)));
        double ofMatches = ofSteadyRate <= ofRate
                ? 1
                : FISHER.test(new int[][] {markedAndNot(own), markedAndNot(standing.others)})
                        .getPValue();
        return Math.min(1, 2 * Math.min(ofSteadyRate, Math.max(ofRate, ofMatches)));
    }

    private static int[] markedAndNot(Sums sums) {
        return new int[] {Math.toIntExact(sums.marked()), Math.toIntExact(sums.matches() - sums.marked())};
    }
}
