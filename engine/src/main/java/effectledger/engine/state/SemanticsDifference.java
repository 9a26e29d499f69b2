package effectledger.engine.state;

import effectledger.engine.Semantics;
import effectledger.schemas.Terms;

/**
 * All that tells the versions of the {@link Semantics} apart, each with the first version that has it. No other code
 * compares versions. A version that was released never gains a difference: its matches would no longer verify.
 */
public enum SemanticsDifference {
    /** There are recorded matches, the commands {@code set}, {@code signal} and {@code sync}, and {@code absorbed}. */
    GAMES_WORD(Semantics.V2),
    /** A command is cut short once its events, with those of its timers, are too many or too large. */
    BOUNDED_COMMAND(Semantics.V2),
    /** What would make the state of the whole match too large is refused. */
    BOUNDED_MATCH(Semantics.V2),
    /** After a late tick, the next may keep to the old schedule. */
    LATE_TICK_KEEPS_PHASE(Semantics.V2),
    /** A tick that fell due just before its instance resumed is on time. */
    TICK_ON_RESUMING(Semantics.V2),
    /** With reported follow-ups, an {@code apply} with no roll has won its chance. */
    REPORTED_CHANCE(Semantics.V2),
    /** A name that the rules lack is a finding, and a {@code spawn} or {@code grant} goes on without it. */
    UNKNOWN_NAMES(Semantics.V2),
    /** With reported timers, shortening a cooldown is a finding. */
    CUT_SHORT(Semantics.V2),
    /** What an adopted observation brings to its minimum is due to the last hit on it at that instant. */
    OBSERVED_DEATH(Semantics.V2);

    private final Semantics since;

    SemanticsDifference(Semantics since) {
        this.since = since;
    }

    public boolean isIn(Semantics semantics) {
        return semantics.number() >= since.number();
    }

    /** For the fold, which must also take a match of a version that it does not know. */
    boolean isIn(Terms terms) {
        return terms.getSemantics() >= since.number();
    }
}
