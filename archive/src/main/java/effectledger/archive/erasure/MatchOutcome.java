package effectledger.archive.erasure;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of one of the player's matches.
 *
 * @param reason why it was not redacted: {@code held}, {@code open}, {@code no-salt}, {@code id-elsewhere},
 *     {@code size-limit}, {@code damaged} or {@code not-archived}
 * @param detail the same as a sentence
 * @param caveats what may still point to the player, though the match is redacted or deleted
 */
public record MatchOutcome(
        String match,
        Action action,
        @JsonInclude(Include.NON_NULL) @Nullable String reason,
        @JsonInclude(Include.NON_NULL) @Nullable String detail,
        List<String> caveats) {

    public static final String HELD = "held";
    public static final String OPEN = "open";
    public static final String NOT_ARCHIVED = "not-archived";

    /** In a dry run, what would be done. */
    public enum Action {
        redacted,
        deleted,
        kept
    }

    static MatchOutcome kept(String match, String reason, String detail) {
        return new MatchOutcome(match, Action.kept, reason, detail, List.of());
    }

    /** Whether deleting whole matches would take it. */
    public boolean onlyDeletionErases() {
        return action == Action.kept && !List.of(HELD, OPEN, NOT_ARCHIVED).contains(reason);
    }
}
