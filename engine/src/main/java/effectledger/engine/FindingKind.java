package effectledger.engine;

import java.util.Locale;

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
    WRONG_STACKS;

    /** As an event's {@code kind} spells it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
