package effectledger.projections.history;

import effectledger.schemas.FindingNotice;
import effectledger.schemas.Terms;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Which matches to list. A part that is null lets all through.
 *
 * @param since the earliest start
 * @param until the first start that is too late
 * @param rulesVersion the rules' version label, or their SHA-256
 */
public record MatchFilter(
        @Nullable String player,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String rulesVersion) {
    public static final MatchFilter ALL = new MatchFilter(null, null, null, null);

    boolean admits(Terms terms) {
        return rulesVersion == null
                || rulesVersion.equals(terms.getRulesVersion())
                || rulesVersion.equals(terms.getRulesHash());
    }

    boolean admits(FindingNotice finding) {
        return player == null || player.equals(finding.getPlayer());
    }
}
