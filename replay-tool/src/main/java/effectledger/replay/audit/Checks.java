package effectledger.replay.audit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The audit of one match, command by command. The counts are of the whole match, and mean what they do in an {@link Audit}.
 *
 * @param rules the name of those that it was held against
 * @param lastSeq the last event that was read
 * @param commands the first of those that were asked for
 * @param remaining how many more fit
 */
public record Checks(
        String rules,
        long lastSeq,
        long commandCount,
        long checked,
        long nothingToCheck,
        long differed,
        Map<String, Long> unchecked,
        List<Audit.Coverage> effects,
        List<Check> commands,
        long remaining) {

    /**
     * What came of one command.
     *
     * @param seq the event that carries it
     * @param outcome {@code agreed}, {@code differed}, {@code unchecked} or {@code nothing-to-check}
     * @param why the reason that it went unchecked
     * @param findings those made while it was handled, with the game's figure and the rules'
     */
    public record Check(
            long seq,
            long commandSeq,
            long tMicros,
            String type,
            @Nullable String actor,
            @Nullable String effect,
            String outcome,
            @Nullable String why,
            List<Audit.Finding> findings) {}
}
