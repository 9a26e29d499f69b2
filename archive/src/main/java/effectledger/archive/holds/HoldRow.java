package effectledger.archive.holds;

import effectledger.schemas.Hold;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A hold as the API shows it.
 *
 * @param match null for a hold on a player
 * @param player null for a hold on a match
 */
public record HoldRow(
        @Nullable String match,
        @Nullable String player,
        String placedAt,
        @Nullable String reason) {
    public static HoldRow of(Hold hold) {
        return new HoldRow(
                hold.getMatch(),
                hold.getPlayer(),
                Instant.ofEpochMilli(hold.getPlacedAt()).toString(),
                hold.getReason());
    }
}
