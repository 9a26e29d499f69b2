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
    private static final int LEAST_BURST = 3;
    private static final double BURST_RATIO = 10;
    /** Well short of any bar, and above what most honest players reach. */
    private static final double BURST_SURPRISE = 2.5;

    private final TallyIndex tallies;
    private final Lag lag;
    private final Pools pools = new Pools();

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
                if (topic.isOffence() && !topic.isPool()) {
                    pools.note(topic, player, found, 0);
                    player.add(new Reason(
                            family, Force.INFORMS, found, () -> ReasonWords.uncompared(topic, found), matches));
                }
                return;
            }
            double surprise = Reason.surpriseOf(chance(standing, others));
            String excuse = excuse(topic, player, standing, unfavourable.getOrDefault(player, 0.0));
            if (topic.isPool() && !pools.tellsMore(topic, player, found, surprise)) {
                return;
            }
            pools.note(topic, player, excuse == null ? standing.usual() * standing.own.count() : found, surprise);
            if (surprise >= (excuse == null ? Double.MIN_VALUE : WORTH_EXCUSING)) {
                Force force =
                        excuse != null ? Force.INFORMS : mayFlag(topic, player, standing) ? Force.FLAGS : Force.RANKS;
                Supplier<String> words = () -> ReasonWords.rate(topic, standing) + (excuse == null ? "" : " " + excuse);
                boolean raised = excuse == null && isBurst(topic, standing) && surprise < BURST_SURPRISE;
                player.add(new Reason(family, force, raised ? BURST_SURPRISE : surprise, words, matches));
            }
        });
        family.count(topic.mayFlag() ? comparison.playersSeenIn(LEAST_MARKED_MATCHES) : 0);
    }

    /** No test can tell one match of cheating from one match of bugs, and a reviewer should still see it. */
    private static boolean isBurst(Topic topic, Standing standing) {
        return topic.isOffence()
                && standing.own.sum() >= LEAST_BURST
                && standing.own.mean() >= BURST_RATIO * standing.usual();
    }

    private static boolean mayFlag(Topic topic, Entrant player, Standing standing) {
        return topic.mayFlag()
                && Math.min(standing.own.marked(), player.played) >= LEAST_MARKED_MATCHES
                && standing.own.mean() >= LEAST_RATIO * standing.usual();
    }

    private @Nullable String excuse(Topic topic, Entrant player, Standing standing, double unfavourable) {
        if (topic.kind() != MeasureKind.favourable) {
            return null;
        }
        if (standing.own.sum() <= 2 * unfavourable) {
            return ReasonWords.bothWays(unfavourable);
        }
        return lag.explains(topic, player, standing.own) ? ReasonWords.FROM_LAG : null;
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
