package effectledger.replay.explain;

import effectledger.replay.explain.ValueExplanation.BaseWrite;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the game said is behind a Current of a recorded match, and how rules take it.
 *
 * @param modifiers those on the attribute, oldest first
 * @param unstated the lasting effects that came without their modifiers. Any of them may have one on the attribute.
 * @param recentCurrents the last ten changes of Current, oldest first
 * @param check null if there are no rules
 */
public record ReportedValue(
        List<Modifier> modifiers,
        List<String> unstated,
        List<BaseWrite> recentCurrents,
        @Nullable Check check) {

    /** A lasting modifier, with its magnitude for one stack. */
    public record Modifier(
            long instance,
            String effect,
            @Nullable String source,
            int stacks,
            long appliedSeq,
            boolean inhibited,
            int channel,
            Op op,
            float magnitude) {}

    /**
     * How the derivation's Current compares with the game's.
     *
     * @param rules their name and version
     * @param outcome {@code agreed}, {@code differed} or {@code unchecked}
     * @param why the rules cannot know it, if they cannot
     */
    public record Check(
            String rules, String outcome, @Nullable String why) {}
}
