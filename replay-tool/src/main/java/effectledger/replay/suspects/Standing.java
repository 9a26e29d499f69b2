package effectledger.replay.suspects;

/**
 * One player against comparable players, in one topic. It is built up from each archetype and level that they played,
 * in units that make those alike.
 */
final class Standing {
    /** Closer than this share, values count as the same, however steady they are. */
    private static final double PRECISION = 0.001;

    Sums own = Sums.NONE;
    Sums others = Sums.NONE;

    private double expected;
    private double deviations;
    private double squaredDeviations;
    private double variances;
    private double imprecision;

    void add(Sums player, Sums comparable, double unit) {
        double usual = comparable.mean();
        long count = player.count();
        own = own.plus(player);
        others = others.plus(comparable);
        expected += count * usual;
        deviations += (player.sum() - count * usual) / unit;
        squaredDeviations += (player.squares() - 2 * usual * player.sum() + count * usual * usual) / (unit * unit);
        variances +=
                count * (1 + (double) count / comparable.count()) * comparable.varianceWithinPlayers() / (unit * unit);
        imprecision += count * PRECISION * Math.max(Math.abs(usual), Math.abs(player.mean())) / unit;
    }

    /** The unit in which the values of these players are measured. */
    static double unitOf(Sums players) {
        double unit = Math.max(Math.sqrt(players.varianceOverall()), PRECISION * Math.abs(players.mean()));
        return unit > 0 ? unit : 1;
    }

    /** The mean of comparable players, had they played what this one did. */
    double usual() {
        return expected / own.count();
    }

    /** How far the player's mean is above the usual, in units. */
    double excess() {
        return deviations / own.count();
    }

    /** Whether the player's mean counts as the same as the usual. */
    boolean isUsual() {
        return Math.abs(deviations) <= imprecision;
    }

    /** The variance that the excess has if their matches vary as others' do. */
    double variance() {
        double least = imprecision / own.count();
        return Math.max(variances / own.count() / own.count(), least * least);
    }

    /** The same, by how their own matches vary. */
    double ownVariance() {
        double scatter = Math.max(0, squaredDeviations - deviations * excess());
        return own.matches() > 1 ? scatter / (own.matches() - 1) / own.count() : 0;
    }
}
