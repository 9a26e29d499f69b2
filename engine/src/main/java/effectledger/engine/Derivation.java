package effectledger.engine;

import effectledger.engine.explain.Derivations;
import effectledger.engine.rehearsal.RuledCurrents;
import effectledger.schemas.Clamp;
import effectledger.schemas.Op;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why an attribute's published Current is what it is. It is worked out from the magnitudes in the state, so it needs
 * the match's rules but runs no formula or plug-in.
 *
 * @param channels those that have any modifier, counting or not, in turn
 * @param unclamped the last channel's result, or Base
 * @param current the value after the clamp
 */
public record Derivation(
        String actor,
        String attribute,
        float base,
        List<Channel> channels,
        float unclamped,
        Clamp clamp,
        @Nullable Limit min,
        @Nullable Limit max,
        float current) {

    /** {@code result = ((input + addBase) * multiply / divide * compound) + addFinal}, unless it is overridden. */
    public record Channel(
            int channel,
            float input,
            float addBase,
            float multiply,
            float divide,
            float compound,
            float addFinal,
            @Nullable Float override,
            float result,
            List<Contribution> modifiers) {}

    /** A lasting modifier. Its magnitude, before and after scaling for stacks, is null if it is left out. */
    public record Contribution(
            long instance,
            String effect,
            @Nullable String source,
            int stacks,
            long appliedSeq,
            Op op,
            @Nullable Float magnitude,
            @Nullable Float scaled,
            boolean frozen,
            Standing standing) {}

    /** A bound's value, and the attribute that gives it if one does. */
    public record Limit(float value, @Nullable String attribute) {}

    /** Whether a modifier counts, or why it does not. */
    public enum Standing {
        COUNTS,
        INHIBITED,
        NOT_FINITE,
        WHEN,
        NOT_WORST,
        OVERRIDDEN,
        /** Its magnitude is game code. */
        NEEDS_GAME
    }

    /**
     * What rules make of a Current that the game reported.
     *
     * @param derivation null if they have none
     * @param doubt why they cannot know the Current, if they cannot; any derivation is then only a part of the story
     * @param agrees whether the derivation ends on the game's Current, as closely as checking asks
     */
    public record Ruled(@Nullable Derivation derivation, Verdict.@Nullable Why doubt, boolean agrees) {}

    /**
     * For a match that was recorded and checked under these rules, at rest between commands. Unlike {@link #of}, it
     * works out live magnitudes again, and so may call plug-ins.
     */
    public static Ruled ruled(Rulebook book, MatchState state, Actor actor, String name) {
        return RuledCurrents.of(book.compiled, state.folded, actor.folded, name);
    }

    /** The derivation of an attribute, named in any letter case; empty if the actor has none of that name. */
    public static Optional<Derivation> of(Rulebook book, MatchState state, Actor actor, String name) {
        return Derivations.of(book.compiled, state.folded, actor.folded, name);
    }
}
