package effectledger.replay.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How much of the window's damage was owed to lasting effects.
 *
 * @param reason why there are no figures, in a sentence for the user; null if they were computed
 * @param gain the damage, less what the same hits would have dealt under no lasting effect
 * @param shares they add up to {@code gain}; largest first
 */
public record Credit(Status status, @Nullable String reason, double gain, List<Share> shares) {

    /** Whether there are figures. The constants are spelled as JSON shows them. */
    public enum Status {
        computed,
        /** The request did not ask for it. */
        off,
        /** Under these rules no lasting effect can change a hit. */
        notApplicable,
        /** The hits cannot be computed again as they were. */
        unavailable
    }

    /** What one caster's instances of one effect added to {@code hits} hits; negative for damage prevented. */
    public record Share(String effect, @Nullable String caster, long hits, double amount) {}

    static Credit none(Status status, String reason) {
        return new Credit(status, reason, 0, List.of());
    }
}
