package effectledger.replay.explain;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the game said that a command of a recorded match did, beside what rules make of it.
 *
 * @param writes null if neither the game nor the rules tell
 * @param modifiers the instance's, for one stack; null likewise
 * @param check null if there are no rules
 */
public record ReportedHit(
        @JsonSetter(nulls = Nulls.SET) @Nullable List<Magnitude> writes,
        @JsonSetter(nulls = Nulls.SET) @Nullable List<Magnitude> modifiers,
        @Nullable Check check) {

    /**
     * A write or a modifier.
     *
     * @param channel the game's, for a modifier
     * @param magnitude the game's; null if it has no such one, or did not send the list
     * @param ruled the rules'; null if they have no such one, or cannot tell
     */
    public record Magnitude(
            String actor,
            String attribute,
            Op op,
            @Nullable Integer channel,
            @Nullable Float magnitude,
            @Nullable Float ruled) {}

    /**
     * How the command stood up, as an audit would have it.
     *
     * @param rules their name and version
     * @param outcome {@code agreed}, {@code differed}, {@code unchecked} or {@code nothing-to-check}
     * @param why it went unchecked, if it did
     * @param drawn whether the rules' figures rest on draws that the game did not send, and so are one result of many
     */
    public record Check(
            String rules, String outcome, @Nullable String why, boolean drawn, List<Finding> findings) {}

    /** A finding that these rules give. It is in the chain only if they are the match's own. */
    public record Finding(
            String kind,
            @Nullable String actor,
            @Nullable String attribute,
            @Nullable Double expected,
            @Nullable Double claimed,
            @Nullable String detail) {}
}
