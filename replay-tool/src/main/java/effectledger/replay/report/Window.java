package effectledger.replay.report;

import org.jspecify.annotations.Nullable;

/** The time that a report covers, both ends included. */
record Window(long fromMicros, long toMicros) {
    /** Null over no time. */
    @Nullable
    Double perSecond(double amount) {
        return toMicros == fromMicros ? null : amount * 1e6 / (toMicros - fromMicros);
    }
}
