package effectledger.replay.suspects;

import java.util.HashMap;
import java.util.Map;

/**
 * What the tests of single effects and abilities leave for the test of them all together. A cheat may be spread too thinly
 * to show in any one. But so is the use of an effect whose rule is wrong, and that must not count against its users.
 */
final class Pools {
    private static final double LEAST_RATIO_TO_EXPLAINED = 3;
    private static final double LEAST_FURTHER_SURPRISE = 1;

    private record Place(Topic pool, Entrant player) {}

    private record Parts(double explained, double mostSurprise) {
        Parts and(Parts other) {
            return new Parts(explained + other.explained, Math.max(mostSurprise, other.mostSurprise));
        }
    }

    private final Map<Place, Parts> parts = new HashMap<>();

    /** @param explained how many of the player's findings in it comparable players would have had too, or are excused */
    void note(Topic part, Entrant player, double explained, double surprise) {
        parts.merge(new Place(part.pool(), player), new Parts(explained, surprise), Parts::and);
    }

    /** Whether the pool tells something that its parts did not. Ask once they have all been noted. */
    boolean tellsMore(Topic pool, Entrant player, double found, double surprise) {
        Parts known = parts.getOrDefault(new Place(pool, player), new Parts(0, 0));
        return found >= LEAST_RATIO_TO_EXPLAINED * known.explained()
                && surprise >= known.mostSurprise() + LEAST_FURTHER_SURPRISE;
    }
}
