package effectledger.replay.suspects;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A player's place in the ranking.
 *
 * @param score how hard their strongest reason is to put down to chance, given how many players and measures were tested
 * @param flagged whether the score is 1 or more
 * @param played how many of their matches were counted
 * @param checked how many of those had rules, without which nothing can be found
 * @param reasons the strongest first
 * @param matches those to look at
 */
public record Suspect(
        String player,
        @Nullable String name,
        double score,
        boolean flagged,
        long played,
        long checked,
        List<String> reasons,
        List<String> matches) {}
