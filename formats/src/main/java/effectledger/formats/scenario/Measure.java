package effectledger.formats.scenario;

import java.util.Locale;

/** What an {@code expect} step can compare. */
public enum Measure {
    BASE,
    CURRENT,
    STACKS,
    REMAINING,
    EXECUTIONS,
    TAGS,
    SIGNALS,
    CUES,
    TAKEN,
    FINDINGS;

    /** Its key in a step. */
    String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
