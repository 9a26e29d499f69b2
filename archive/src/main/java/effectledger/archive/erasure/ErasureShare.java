package effectledger.archive.erasure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance's part of an erasure.
 *
 * @param partitions those of history that it looked through
 * @param resultsLeft the player's results in the matches that were kept, each a stored {@code PlayerMatch} in Base64
 * @param matchesInTotals how many matches the player's totals count; null if another instance has them
 */
public record ErasureShare(
        List<Integer> partitions,
        List<MatchOutcome> matches,
        List<String> resultsLeft,
        @Nullable Long matchesInTotals) {}
