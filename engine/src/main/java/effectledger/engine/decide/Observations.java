package effectledger.engine.decide;

import static java.util.Objects.requireNonNullElse;

import effectledger.schemas.Command;
import effectledger.schemas.Event;

/** Whether what a game observed is what the ledger holds. */
public final class Observations {
    private static final double DEFAULT_TOLERANCE = 0.001;

    private Observations() {}

    /** Of an {@code Observed} event. One that had nothing to compare with agrees. */
    public static boolean agrees(Event observed) {
        Command command = observed.getCommand();
        Double expected = observed.getExpected();
        Double claimed = observed.getClaimed();
        if (command == null || expected == null || claimed == null) {
            return true;
        }
        double tolerance = requireNonNullElse(command.getTolerance(), DEFAULT_TOLERANCE);
        return Math.abs(claimed.floatValue() - expected.floatValue()) <= (float) tolerance;
    }
}
