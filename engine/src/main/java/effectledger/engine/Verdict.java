package effectledger.engine;

import effectledger.schemas.CommandType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What holding one command of a recorded match against the rules came to. Its findings are events of the match.
 *
 * @param effect the effect that the command is about, as the rules spell it if they declare it
 * @param why set if, and only if, it went unchecked
 * @param oddities what it did that is legal and still worth counting
 * @param ruling what the rules give for an {@code apply} or {@code period}; null unless they know all of that
 */
public record Verdict(
        long commandSeq,
        CommandType type,
        @Nullable String effect,
        Outcome outcome,
        @Nullable Why why,
        List<Oddity> oddities,
        @Nullable Ruling ruling) {

    /** How a command stood up. */
    public enum Outcome {
        /** It was checked, and gave no finding. */
        AGREED,
        /** It gave a finding. */
        DIFFERED,
        /** The rules cannot know all that it claims. The part that they know agreed. */
        UNCHECKED,
        /** It claims nothing that rules could contradict, as an {@code advance} or a {@code spawn}. */
        NOTHING_TO_CHECK
    }

    /** Why a command went unchecked. If several hold, the earliest here is given. */
    public enum Why {
        /** It is about an actor or a handle that does not exist, or passed a limit. */
        REFUSED,
        /** A fault in checking itself. The command is recorded, and its actors are unchecked until their {@code sync}. */
        CHECK_FAILED,
        /** An actor that it depends on has had no {@code sync} since the last gap. */
        AFTER_GAP,
        UNDECLARED_EFFECT,
        UNDECLARED_ABILITY,
        REPORTED_EFFECT,
        /** A magnitude or an execution of the effect is game code. */
        REPORTED_MAGNITUDE,
        UNDECLARED_ATTRIBUTE,
        REPORTED_ATTRIBUTE,
        /** A magnitude reads what the record does not hold, such as a SetByCaller value that was not sent. */
        UNKNOWN_INPUT,
        /** The game left out both what it executed and what came of it. */
        NOT_SENT,
        /** Its {@code reason} is in the rules' {@code gameChanges}. */
        GAME_CHANGE;

        /** As reports spell it. */
        public String text() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Something legal that a cheat would do more often than others. The actor is the one that it happened to. */
    public record Oddity(
            Kind kind,
            String actor,
            @Nullable String effect,
            @Nullable String attribute,
            double amount) {
        /** What happened, and what {@code amount} then is. */
        public enum Kind {
            /** A {@code reported} attribute rose with no write or modifier behind it: by how much. */
            UNEXPLAINED_RISE,
            /** Damage was written and took no health: how much. */
            HARMLESS_DAMAGE,
            /** The game removed an effect, and the rules do not say why: how many stacks. */
            UNEXPLAINED_REMOVAL,
            /** An {@code adjustable} cooldown was shortened: by how many seconds. */
            COOLDOWN_CUT,
            /** An actor's own effect ended a second or more after its time: by how many seconds. */
            KEPT_EFFECT;

            /** As reports spell it. */
            public String text() {
                return name().toLowerCase(Locale.ROOT).replace('_', '-');
            }
        }
    }

    /**
     * What the rules give for a command, from the recorded state just before it.
     *
     * @param refusal why they would have turned it down; it then has no writes or modifiers
     * @param writes what it executes, scaled for stacks
     * @param modifiers a lasting effect's modifiers, for one stack
     * @param duration a lasting effect's seconds; null if it is instant or has no end
     * @param drawn whether it rests on draws that the game did not send, and so is only one of the possible results
     */
    public record Ruling(
            @Nullable RefusalReason refusal,
            List<Hit.Output> writes,
            List<Hit.Output> modifiers,
            @Nullable Double duration,
            int stacks,
            boolean inhibited,
            boolean drawn) {}

    /** Whether all that it claims was held against the rules. */
    public boolean checked() {
        return outcome != Outcome.UNCHECKED;
    }
}
