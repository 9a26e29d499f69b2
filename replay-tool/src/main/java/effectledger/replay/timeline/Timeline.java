package effectledger.replay.timeline;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One window of a fight, bounded in size however many events it covers.
 *
 * @param endMicros the time of the fight's last event
 * @param grainMicros if not 0, the fight is so large that its index keeps only the extremes of steps this long
 * @param truncated whether the fight has more actors, lanes or marks than are given
 * @param actors those of the whole fight: players, then the busiest
 * @param attributes those of the whole fight
 * @param marks those of all actors, by time
 * @param unchangedLines in a what-if, the lines of the run without the change, which can differ from the record's
 */
public record Timeline(
        String match,
        long lastSeq,
        long endMicros,
        boolean ended,
        long fromMicros,
        long toMicros,
        long grainMicros,
        boolean truncated,
        List<Participant> actors,
        List<String> attributes,
        List<String> shownActors,
        List<String> shownAttributes,
        List<Line> lines,
        List<Lane> lanes,
        List<Mark> marks,
        Omitted omitted,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Line> unchangedLines) {

    /** This one as the changed run of a what-if. */
    public Timeline beside(List<Line> unchanged) {
        return new Timeline(
                match,
                lastSeq,
                endMicros,
                ended,
                fromMicros,
                toMicros,
                grainMicros,
                truncated,
                actors,
                attributes,
                shownActors,
                shownAttributes,
                lines,
                lanes,
                marks,
                omitted,
                unchanged);
    }

    /**
     * What is left out.
     *
     * @param lanes for each actor that is given fewer lanes than it has in the window, how many fewer
     * @param actors how many are not listed. They can still be asked for by id.
     * @param marks whether some are. A narrower window has them.
     * @param tracks whether the fight has more actors, lines and lanes than an index holds
     */
    public record Omitted(Map<String, Integer> lanes, int actors, boolean marks, boolean tracks) {
        boolean any() {
            return !lanes.isEmpty() || actors > 0 || marks || tracks;
        }
    }

    /**
     * An actor, with its counts over the whole fight.
     *
     * @param name from its spawn's {@code meta}, as are {@code team} and {@code owner}
     */
    public record Participant(
            String actor,
            @Nullable String name,
            @Nullable String player,
            @Nullable String archetype,
            @Nullable String team,
            @Nullable String owner,
            long spawnedMicros,
            @Nullable Long despawnedMicros,
            long deaths,
            long findings,
            long events,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean erased) {
        /** A pet is no player, even if it carries its owner's player id. */
        boolean played() {
            return (player != null || erased) && owner == null;
        }
    }

    /** Steps: each value holds until the next time. Values are null while the actor is gone. */
    public record Line(
            String actor,
            String attribute,
            List<Long> tMicros,
            List<@Nullable Float> base,
            List<@Nullable Float> current) {}

    /** All instances of one effect on one actor. An instant effect has only ticks. */
    public record Lane(String actor, String effect, List<Span> spans, List<Tick> ticks) {}

    /**
     * A stretch in which an effect had the same stacks.
     *
     * @param inhibited whether every instance was
     */
    public record Span(long fromMicros, long toMicros, int stacks, boolean inhibited) {}

    /** An execution, or the first of {@code count} that lie too close to tell apart. */
    public record Tick(long tMicros, long seq, int count) {}

    /**
     * Something to point at, or the first of {@code count} that lie too close to tell apart.
     *
     * @param kind {@code death}, {@code finding} or {@code refusal}
     * @param label the signal, the finding's kind or the refusal's reason
     */
    public record Mark(
            String kind, long tMicros, long seq, @Nullable String actor, String label, int count) {}
}
