package effectledger.archive.erasure;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an erasure did, or in a dry run would do. It does not name the player.
 *
 * @param complete whether no match that names them was kept, and no hold is on them
 * @param playerHeld whether a hold is on the player, so that nothing was touched
 * @param matches by id
 * @param totals {@code removed}; {@code recounted}, from the matches that were kept; {@code unchanged}; or {@code none}
 * @param manifestPart the part of the manifest that records the erasure; null in a dry run
 */
public record ErasureReport(
        boolean dryRun,
        boolean complete,
        boolean playerHeld,
        long redacted,
        long deleted,
        long kept,
        List<MatchOutcome> matches,
        String totals,
        @Nullable Long manifestPart,
        List<KafkaCopy> kafka) {

    /**
     * How long a topic may still hold what was erased.
     *
     * @param expiresBy a time in ISO 8601; null for never
     * @param because the settings that decide it
     */
    public record KafkaCopy(String topic, @Nullable String expiresBy, String because) {}
}
