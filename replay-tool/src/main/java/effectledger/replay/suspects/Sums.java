package effectledger.replay.suspects;

import effectledger.replay.suspects.TallyIndex.Cell;
import org.jspecify.annotations.Nullable;

/**
 * The matches of one player, or of several, in one measure.
 *
 * @param marked the matches in which a counted thing happened at all
 * @param scatter the squared deviations of each player's matches from that player's own mean, weighted by their counts
 */
record Sums(long players, long matches, long marked, long count, double sum, double squares, double scatter) {
    static final Sums NONE = new Sums(0, 0, 0, 0, 0, 0, 0);

    /** @param taken null if the player took none of those chances; for an average, the same as {@code chances} */
    static Sums of(Cell chances, @Nullable Cell taken) {
        if (taken == null) {
            return new Sums(1, chances.matches(), 0, chances.count(), 0, 0, 0);
        }
        double sum = taken.sum();
        double scatter = Math.max(0, taken.squares() - sum * sum / chances.count());
        return new Sums(1, chances.matches(), taken.matches(), chances.count(), sum, taken.squares(), scatter);
    }

    Sums plus(Sums other) {
        return add(other, 1);
    }

    Sums minus(Sums other) {
        return add(other, -1);
    }

    double mean() {
        return sum / count;
    }

    /** Of one value or chance, as far as a player's matches differ from each other. */
    double varianceWithinPlayers() {
        return matches > players ? Math.max(0, scatter) / (matches - players) : 0;
    }

    double varianceOverall() {
        return matches > 1 ? Math.max(0, squares - sum * mean()) / (matches - 1) : 0;
    }

    /** Of one value, as far as the matches lie from that centre. */
    double varianceAbout(double centre) {
        return Math.max(0, squares - 2 * centre * sum + count * centre * centre) / matches;
    }

    private Sums add(Sums other, int times) {
        return new Sums(
                players + times * other.players,
                matches + times * other.matches,
                marked + times * other.marked,
                count + times * other.count,
                sum + times * other.sum,
                squares + times * other.squares,
                scatter + times * other.scatter);
    }
}
