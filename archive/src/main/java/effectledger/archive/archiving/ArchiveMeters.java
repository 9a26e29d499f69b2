package effectledger.archive.archiving;

import effectledger.plumbing.failures.Unavailable;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.LongSummaryStatistics;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import java.util.function.ToDoubleFunction;

/** How far behind this instance's archiving is. The gauges ask only history, so they go on counting through an outage. */
final class ArchiveMeters {
    private final DueMatches due;
    private final BooleanSupplier known;
    private final Counter matches;
    private final Counter parts;
    private final Counter bytes;
    private final Counter failures;

    /** @param known whether history can tell what is due */
    ArchiveMeters(MeterRegistry meters, DueMatches due, BooleanSupplier known, IntSupplier stuck) {
        this.due = due;
        this.known = known;
        Gauge.builder("ledger.archive.due", () -> overdue(LongSummaryStatistics::getCount))
                .description("Matches that are due to be archived, whole or in part")
                .register(meters);
        Gauge.builder("ledger.archive.lag", () -> overdue(millis -> Math.max(0, millis.getMax()) / 1e3))
                .description("How long the oldest of the matches that are due has been due")
                .baseUnit("seconds")
                .register(meters);
        Gauge.builder("ledger.archive.stuck", stuck::getAsInt)
                .description("Matches that cannot be archived for a fault of their own")
                .register(meters);
        matches = counter(meters, "ledger.archive.matches", "Ended matches archived");
        parts = counter(meters, "ledger.archive.parts", "Parts of open matches archived");
        bytes = counter(meters, "ledger.archive.bytes", "The size of the files archived");
        failures = counter(
                meters,
                "ledger.archive.failures",
                "Rounds of archiving that failed, and matches that could not be archived");
    }

    void entered(ArchiveRun batch) {
        matches.increment((double) batch.matches());
        parts.increment((double) batch.parts());
        bytes.increment((double) batch.bytes());
    }

    void failed() {
        failures.increment();
    }

    private double overdue(ToDoubleFunction<LongSummaryStatistics> figure) {
        try {
            return known.getAsBoolean() ? figure.applyAsDouble(due.overdue(System.currentTimeMillis())) : Double.NaN;
        } catch (Unavailable e) {
            return Double.NaN;
        }
    }

    private static Counter counter(MeterRegistry meters, String name, String description) {
        return Counter.builder(name).description(description).register(meters);
    }
}
