package effectledger.replay.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The recap of a death. It looks ten seconds back, past the window's start if need be, but not into an earlier life.
 *
 * @param seq the signal's event
 * @param source who dealt the killing blow
 * @param effect with what
 * @param lastHits the last ten hits, damage and healing, oldest first
 * @param active the instances on the actor as it died, oldest first
 * @param justEnded the last ten instances to end, in the order in which they did
 * @param hitCount how many hits there were in the ten seconds
 * @param endedCount how many instances ended in them
 * @param endedWithIt those of them that were removed as it died, all listed
 * @param endedBefore the last ten of the others
 */
public record Death(
        long seq,
        long tMicros,
        String actor,
        @Nullable String source,
        @Nullable String effect,
        List<Blow> lastHits,
        List<Held> active,
        List<Ended> justEnded,
        int hitCount,
        int endedCount,
        List<Ended> endedWithIt,
        List<Ended> endedBefore) {

    /** How many more ended before it died. */
    public int endedUnlisted() {
        return Math.max(0, endedCount - endedWithIt.size() - endedBefore.size());
    }

    public int hitsUnlisted() {
        return Math.max(0, hitCount - lastHits.size());
    }

    /**
     * One hit.
     *
     * @param kind {@code damage} or {@code healing}
     * @param after the Current of each attribute that its event changed
     * @param unknown the figures that are 0 only because the game did not report them
     */
    public record Blow(
            long seq,
            long tMicros,
            String kind,
            @Nullable String source,
            @Nullable String effect,
            float amount,
            float effective,
            float absorbed,
            float overkill,
            float overheal,
            Map<String, Float> after,
            List<Figure> unknown) {}

    /** An instance that was still there. */
    public record Held(
            long instance, String effect, @Nullable String source, int stacks, boolean inhibited) {}

    /** An instance that was gone; {@code how} is {@code expired} or {@code removed}. */
    public record Ended(
            long instance, String effect, @Nullable String source, long tMicros, String how) {}
}
