package effectledger.replay.whatif;

import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a match runs with a change ("after"), against how it runs without ("before"). Both are re-runs that adopt no
 * observation of something that effects decide, so "before" may differ from the record. Each list holds at most a
 * thousand items, unless more were asked for.
 *
 * @param firstDivergence null if the change alters no event
 * @param differences between the two final states
 * @param fates of the actors whose deaths differ
 * @param ignoredAdoptions observations that the record adopted and these runs did not
 * @param names the display names of the actors mentioned
 * @param attributeShifts the differences in Current summed up, those left out of the list included
 * @param coverage null unless the match is a recorded one
 * @param timersRun the effects whose timers the ledger ran in the changed run, in place of the game
 * @param limits what the ledger could not try of the change, in sentences
 * @param balance null only from a server too old to give it
 */
public record Outcome(
        String match,
        long commands,
        @Nullable Divergence firstDivergence,
        List<FinalDifference> differences,
        long differenceCount,
        List<Refusal> newlyRefused,
        long newlyRefusedCount,
        List<Refusal> newlyAccepted,
        long newlyAcceptedCount,
        List<Fate> fates,
        Map<String, Long> fateCounts,
        List<AttributeShift> attributeShifts,
        long ignoredAdoptions,
        Map<String, String> names,
        List<String> notes,
        @Nullable Coverage coverage,
        List<String> timersRun,
        List<String> limits,
        @Nullable BalanceShift balance) {
    public static final int USUALLY_LISTED = 1_000;

    /** The first pair of events that differ. One is null if that side has no event there. */
    public record Divergence(
            long commandSeq,
            long tMicros,
            @Nullable String actor,
            @Nullable String field,
            @Nullable Event before,
            @Nullable Event after) {}

    /**
     * One value on which the two sides end apart.
     *
     * @param what {@code attribute} (Current, and Base beside it), {@code tag} (its count), {@code effect} (its stacks)
     *     or {@code presence} (1 or 0)
     */
    public record FinalDifference(
            String actor,
            String what,
            String name,
            @Nullable Float before,
            @Nullable Float after,
            @Nullable Float baseBefore,
            @Nullable Float baseAfter) {}

    /** A command that one side refuses and the other does not. */
    public record Refusal(
            long commandSeq,
            long tMicros,
            CommandType type,
            @Nullable String actor,
            String reason) {}

    /**
     * An actor whose deaths differ.
     *
     * @param change {@code survives}, {@code dies}, {@code earlier} or {@code later}, by its first death; or {@code
     *     deaths-differ}, if only their number does
     */
    public record Fate(
            String actor,
            @Nullable String player,
            String change,
            @Nullable Long diedBeforeMicros,
            @Nullable Long diedAfterMicros,
            long deathsBefore,
            long deathsAfter) {}

    /**
     * How far one attribute ends apart.
     *
     * @param actors how many end on another Current; the mean is over these
     */
    public record AttributeShift(String attribute, long actors, double meanChange) {
        AttributeShift plus(AttributeShift other) {
            long both = actors + other.actors;
            return new AttributeShift(attribute, both, (meanChange * actors + other.meanChange * other.actors) / both);
        }
    }
}
