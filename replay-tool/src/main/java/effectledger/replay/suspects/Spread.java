package effectledger.replay.suspects;

import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.TTest;

/** How much players differ from each other in one topic: weighted sums over their standings. */
record Spread(int players, double weight, double excesses, double squares, double variances) {
    static final Spread NONE = new Spread(0, 0, 0, 0, 0);

    private static final TTest T_TEST = TTest.withDefaults().with(AlternativeHypothesis.GREATER_THAN);

    /** A negative weight takes the player out again. */
    Spread with(Standing standing, double share) {
        double excess = standing.excess();
        return new Spread(
                players + (share > 0 ? 1 : -1),
                weight + share,
                excesses + share * excess,
                squares + share * excess * excess,
                variances + share * standing.variance());
    }

    double centre() {
        return excesses / weight;
    }

    /**
     * Student's t-test of one more player against these.
     *
     * <p>The variance has two parts: that of the player's mean over their matches, and what players differ by beyond
     * that, through skill or gear. Without the second, anyone who plays enough would be flagged for being themselves.
     *
     * @param lead how far the player is from the {@link #centre()}, in the direction that is tested
     */
    double chanceOf(double lead, double varianceOfMean) {
        double seen = Math.max(0, squares / weight - centre() * centre()) * players / (players - 1);
        double byChance = variances / weight;
        double betweenPlayers = Math.max(0, seen - byChance);
        // A difference between players that is far below their noise cannot be seen, so it cannot be ruled out either.
        double variance = betweenPlayers * (1 + 1.0 / players) + Math.max(varianceOfMean, byChance / 2);
        return lead > 0 && variance > 0
                ? T_TEST.test(lead, variance * players, players).getPValue()
                : 1;
    }
}
