package effectledger.engine.effects;

import effectledger.engine.FindingKind;
import effectledger.engine.encoding.Micros;
import effectledger.schemas.Event;
import effectledger.schemas.InstanceStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A time that the game reported and the schedule does not bear out.
 *
 * @param expectedMicros null if it was never due
 */
public record TimingFault(FindingKind kind, @Nullable Long expectedMicros, long claimedMicros) {
    /** What is wrong with an {@code expire} of an instance of that status. */
    public static List<TimingFault> ofExpiry(InstanceStatus status, Deadlines deadlines) {
        List<TimingFault> faults = new ArrayList<>(2);
        Long end = status.getEndsAtMicros();
        Long tick = status.getNextTickMicros();
        if (end == null || deadlines.isEarly(end)) {
            faults.add(new TimingFault(FindingKind.EARLY_EXPIRY, end, deadlines.nowMicros()));
        }
        if (tick != null && !status.getInhibited() && deadlines.isLate(tick) && (end == null || tick <= end)) {
            faults.add(new TimingFault(FindingKind.LATE_TICK, tick, deadlines.nowMicros()));
        }
        return faults;
    }

    /** Notes the two times on a finding. */
    public Event describe(Event finding) {
        finding.setExpected(expectedMicros == null ? null : Micros.seconds(expectedMicros));
        finding.setClaimed(Micros.seconds(claimedMicros));
        return finding;
    }
}
