package effectledger.replay.whatif;

import org.jspecify.annotations.Nullable;

/**
 * How much of a recorded match the rules worked out again. It counts the commands that have results: those that apply,
 * tick, adjust or end an effect, or set values.
 *
 * @param carriedOver those that the rules cannot know in full, which did what they did in the game
 * @param share the part that was decided again, from 0 to 1; null if no command has results
 */
public record Coverage(
        long decidedAgain, long carriedOver, @Nullable Double share) {
    static Coverage of(long decidedAgain, long carriedOver) {
        long all = decidedAgain + carriedOver;
        return new Coverage(decidedAgain, carriedOver, all == 0 ? null : (double) decidedAgain / all);
    }

    Coverage plus(Coverage other) {
        return of(decidedAgain + other.decidedAgain, carriedOver + other.carriedOver);
    }
}
