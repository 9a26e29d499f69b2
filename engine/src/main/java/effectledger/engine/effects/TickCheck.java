package effectledger.engine.effects;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.FindingKind;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.InstanceStatus;
import org.jspecify.annotations.Nullable;

/**
 * A reported tick, held against its instance's schedule.
 *
 * <p>A tick on time keeps the schedule, so that jitter never builds up. After a late one, a game may keep its phase or
 * start afresh, so both schedules stand until a tick shows which it is. Each tick moves both on by a whole period:
 * being late never earns a tick more.
 *
 * @param status the instance's, after the tick
 */
public record TickCheck(@Nullable TimingFault fault, InstanceStatus status) {
    /** An instance with no next tick has no schedule to be held to. */
    public static TickCheck of(InstanceStatus before, long periodMicros, Deadlines deadlines) {
        InstanceStatus status = FoldedInstance.copyOf(before);
        Long next = before.getNextTickMicros();
        if (next == null) {
            return new TickCheck(null, status);
        }
        long now = deadlines.nowMicros();
        long other = requireNonNullElse(before.getOtherTickMicros(), next);
        long earliest = Math.min(next, other);
        long latest = Math.max(next, other);
        if (deadlines.isEarly(earliest)) {
            if (takeSkippedTick(status, periodMicros, deadlines)) {
                return new TickCheck(null, status);
            }
            TimingFault early = new TimingFault(FindingKind.EARLY_TICK, earliest, now);
            return new TickCheck(early, scheduled(status, now, now, periodMicros));
        }
        if (deadlines.isLate(latest)) {
            TimingFault late = new TimingFault(FindingKind.LATE_TICK, latest, now);
            return new TickCheck(late, scheduled(status, earliest, now, periodMicros));
        }
        boolean fitsEarliest = !deadlines.isLate(earliest);
        // Ticks that catch up come all at once, which with a short period is within the tolerance of the next.
        boolean fitsLatest = latest - now <= Math.min(deadlines.toleranceMicros(), periodMicros / 2);
        long newEarliest = fitsLatest && !fitsEarliest ? latest : earliest;
        long newLatest = fitsLatest ? latest : fitsEarliest ? earliest : now;
        return new TickCheck(null, scheduled(status, newEarliest, newLatest, periodMicros));
    }

    /**
     * Notes, in the status of an instance that resumes, a tick that fell due just before: the game may have resumed it
     * first. Call it before the next tick is moved.
     */
    public static void resumed(InstanceStatus status, long periodMicros, Deadlines deadlines) {
        Long next = status.getNextTickMicros();
        Long other = status.getOtherTickMicros();
        if (next == null) {
            return;
        }
        long now = deadlines.nowMicros();
        long skipped = TickTimes.firstAfter(deadlines.lateBeforeMicros() - 1, next, periodMicros);
        if (other != null) {
            skipped = Math.min(skipped, TickTimes.firstAfter(deadlines.lateBeforeMicros() - 1, other, periodMicros));
            status.setOtherTickMicros(TickTimes.firstAfter(now, other, periodMicros));
        }
        status.setSkippedTickMicros(skipped <= now ? skipped : null);
    }

    /** It fell due up to a tolerance before the resumption, and has another after it to come in. */
    private static boolean takeSkippedTick(InstanceStatus status, long periodMicros, Deadlines deadlines) {
        Long skipped = status.getSkippedTickMicros();
        if (skipped == null || deadlines.isLate(skipped + deadlines.toleranceMicros())) {
            return false;
        }
        long following = skipped + periodMicros;
        status.setSkippedTickMicros(following <= deadlines.nowMicros() ? following : null);
        return true;
    }

    private static InstanceStatus scheduled(InstanceStatus status, long earliest, long latest, long periodMicros) {
        status.setNextTickMicros(latest + periodMicros);
        status.setOtherTickMicros(earliest == latest ? null : earliest + periodMicros);
        return status;
    }
}
