package effectledger.engine.rehearsal;

import effectledger.engine.rules.Effect;
import effectledger.schemas.Application;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import org.jspecify.annotations.Nullable;

/** The time between an instance's ticks. */
public final class Periods {
    private Periods() {}

    /** The period that its ticks are held to; null if there is none, or the game has been found to have another. */
    public static @Nullable Long heldTo(Effect effect, Application ruled, InstanceState recorded) {
        Long period = effect.periodMicros(ruled);
        Long claimed = recorded.getApplication().getPeriodMicros();
        return claimed == null || Closeness.agreeMicros(period, claimed) ? period : null;
    }

    public static void unschedule(InstanceStatus status) {
        status.setNextTickMicros(null);
        status.setOtherTickMicros(null);
        status.setSkippedTickMicros(null);
    }
}
