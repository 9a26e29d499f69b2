package effectledger.replay.whatif;

import effectledger.schemas.Rules;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to do differently.
 *
 * @param without the {@code seq} of each command to leave out. Its time still passes.
 * @param rules the rules to run under; the match's own, if null
 * @param baseline for a recorded match, the rules that the game followed; those that it started with, if null
 */
public record Change(
        Set<Long> without, @Nullable Rules rules, @Nullable Rules baseline) {
    public Change(Set<Long> without, @Nullable Rules rules) {
        this(without, rules, null);
    }
}
