package effectledger.engine;

import java.util.Locale;

/** Why the rules turn down a well-formed command, or a follow-up. */
public enum RefusalReason {
    ALREADY_STARTED,
    BLOCKED,
    CHANCE,
    COOLDOWN,
    COST,
    DUPLICATE_ACTOR,
    IMMUNE,
    INHIBITED,
    LIMIT,
    NOT_ACTIVE,
    NOT_GRANTED,
    NOT_REPORTED,
    OVERFLOW,
    TAGS,
    UNKNOWN_ABILITY,
    UNKNOWN_ACTOR,
    UNKNOWN_ARCHETYPE,
    UNKNOWN_ATTRIBUTE,
    UNKNOWN_EFFECT,
    UNKNOWN_SPEC,
    /** The command has a field that only a recorded match takes. */
    NOT_RECORDED,
    /** The match started under a version of the semantics that lacks the command or field. */
    OLD_SEMANTICS;

    /** As an event's {@code reason} spells it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
