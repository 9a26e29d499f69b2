package effectledger.engine.rules;

import effectledger.schemas.FollowUpRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A follow-up that is about to be queued, with what it does not take from its parent.
 *
 * @param level null for the parent's
 */
public record FollowUp(FollowUpRule rule, @Nullable Float level, Map<String, Float> setByCaller) {
    public static FollowUp inheriting(FollowUpRule rule) {
        return new FollowUp(rule, null, Map.of());
    }
}
