package effectledger.engine;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Something that the ledger noticed and a person should look at. It never stops the match. */
public enum FindingKind {
    CYCLE,
    EARLY_EXPIRY,
    EARLY_TICK,
    GAP,
    ILLEGAL_ABILITY,
    LATE_TICK,
    LOOP,
    MISMATCH,
    MISSING_SET_BY_CALLER,
    NOT_FINITE,
    OUT_OF_RANGE,
    OVERDUE,
    PLUGIN_FAILED,
    SKIPPED_COST,
    TIME_REVERSED,
    UNBACKED_EFFECT,
    PLUGIN_CHANGED,
    CUT_SHORT,
    ILLEGAL_EFFECT,
    NEEDS_GAME,
    UNKNOWN_NAME,
    WRONG_DURATION,
    WRONG_INHIBITION,
    WRONG_MAGNITUDE,
    WRONG_STACKS,
    CHECK_FAILED;

    private static final Map<String, FindingKind> BY_TEXT =
            Arrays.stream(values()).collect(Collectors.toMap(FindingKind::text, kind -> kind));

    /** The kind that an event spells so, if this version knows it. */
    public static Optional<FindingKind> spelled(String text) {
        return Optional.ofNullable(BY_TEXT.get(text));
    }

    /** As an event's {@code kind} spells it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
