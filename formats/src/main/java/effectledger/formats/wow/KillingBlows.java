package effectledger.formats.wow;

import effectledger.formats.wow.Line.Hit;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Unit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers the hit that each unit will have died of, since the line of a death names no killer. */
final class KillingBlows {
    /** {@code certain} if it had overkill and left no health. Either alone can mislead: a percentage rounds to 0. */
    record Blow(@Nullable Unit source, String effect, boolean certain) {}

    private final Map<String, Blow> blows = new HashMap<>();

    void hit(Hit hit, String effect, @Nullable Report report) {
        String target = hit.target().id();
        boolean emptied = report != null && report.unit().equals(target) && report.health() == 0;
        Blow earlier = blows.get(target);
        if (!hit.heals() && (emptied || hit.excess() >= 0) && (earlier == null || !earlier.certain)) {
            blows.put(target, new Blow(hit.source(), effect, emptied && hit.excess() >= 0));
        }
    }

    /** A unit that the server holds at 1 health may yet die of the hit that put it there. */
    void reported(Report report) {
        if (report.health() > 1) {
            blows.remove(report.unit());
        }
    }

    /** Null if it died of no hit, as totems and summons do. */
    @Nullable
    Blow died(Unit victim) {
        return blows.remove(victim.id());
    }
}
