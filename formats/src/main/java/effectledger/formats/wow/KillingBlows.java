package effectledger.formats.wow;

import effectledger.formats.wow.Line.Hit;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Unit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers the hit that each unit will have died of, since the line of a death names no killer. */
final class KillingBlows {
    /** {@code emptied} if the server reported no health after it. */
    record Blow(@Nullable Unit source, String effect, boolean emptied) {}

    private final Map<String, Blow> blows = new HashMap<>();

    void hit(Hit hit, String effect, @Nullable Report report) {
        String target = hit.target().id();
        boolean emptied = report != null && report.unit().equals(target) && report.health() == 0;
        Blow earlier = blows.get(target);
        if (!hit.heals() && (emptied || hit.excess() >= 0) && (earlier == null || !earlier.emptied)) {
            blows.put(target, new Blow(hit.source(), effect, emptied));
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
