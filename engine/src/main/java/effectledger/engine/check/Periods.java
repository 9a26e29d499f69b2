package effectledger.engine.check;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Application;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import org.jspecify.annotations.Nullable;

/** The time between an instance's ticks. */
final class Periods {
    private Periods() {}

    /** The period that its ticks are held to; null if there is none, or the game has been found to have another. */
    static @Nullable Long heldTo(Effect effect, Application ruled, InstanceState recorded) {
        Long period = effect.periodMicros(ruled);
        Long claimed = recorded.getApplication().getPeriodMicros();
        return claimed == null || Closeness.agreeMicros(period, claimed) ? period : null;
    }

    static void unschedule(InstanceStatus status) {
        status.setNextTickMicros(null);
        status.setOtherTickMicros(null);
        status.setSkippedTickMicros(null);
    }
}
