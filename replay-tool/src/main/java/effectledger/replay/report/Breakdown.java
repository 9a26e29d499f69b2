package effectledger.replay.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The damage, or the healing, of a window. Each list adds up to {@code total} and has its largest amount first. */
public record Breakdown(
        Line total, List<Line> bySource, List<Line> byTarget, List<Line> byEffect, List<Line> bySourceAndEffect) {

    /**
     * A sum of hits. The names that its list does not group by are null, as is the source of an effect that had none.
     *
     * @param amount all that was written: the sum of the four parts after it
     * @param effective what attributes lost or gained
     * @param absorbed what pools took
     */
    public record Line(
            @Nullable String source,
            @Nullable String target,
            @Nullable String effect,
            long hits,
            double amount,
            double effective,
            double absorbed,
            double overkill,
            double overheal) {}
}
