package effectledger.plumbing.monitoring;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.UnfinishedOffset;
import effectledger.plumbing.topics.DerivedTopic;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gauges of the whole ledger: its lag and its hanging transactions. They come from the brokers, so they stay right while
 * an application's threads are blocked or gone. One that is unknown is NaN. Thread-safe.
 */
public final class ClusterGauges implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterGauges.class);
    private static final Duration LAG_EVERY = Duration.ofSeconds(2);
    private static final Duration TRANSACTIONS_EVERY = Duration.ofSeconds(15);

    private final Retries retries = new Retries();
    private final Set<HangingTransaction> logged = new HashSet<>();
    private final PolledAnswer<List<HangingTransaction>> hanging;

    public ClusterGauges(
            Settings settings, List<? extends DerivedTopic> derived, Cluster cluster, MeterRegistry meters) {
        gaugeLag(
                "processor",
                new GroupPosition(
                        cluster,
                        settings.processorId(),
                        settings.topics().commands(),
                        UnfinishedOffset::finishedBefore),
                meters);
        gaugeLag(
                "history",
                new GroupPosition(
                        cluster, settings.historyId(), settings.topics().events()),
                meters);
        gaugeLag(
                "totals",
                new GroupPosition(
                        cluster, settings.totalsId(), settings.topics().results()),
                meters);
        HangingTransactions transactions = new HangingTransactions(settings, derived, cluster, Clock.systemUTC());
        hanging = PolledAnswer.every(
                TRANSACTIONS_EVERY,
                "ledger-transactions",
                () -> transactions.find().map(this::logNew),
                retries);
        Gauge.builder("ledger.transactions.hanging", () -> hanging.answer()
                        .map(found -> (double) found.size())
                        .orElse(Double.NaN))
                .description("Transactions that Kafka will not end, counted on each partition that they block")
                .register(meters);
    }

    /** Those that are known to hang. */
    public List<HangingTransaction> hanging() {
        return hanging.answer().orElse(List.of());
    }

    private void gaugeLag(String app, GroupPosition position, MeterRegistry meters) {
        PolledAnswer<Double> lag =
                PolledAnswer.every(LAG_EVERY, "ledger-lag-" + app, () -> Optional.of((double) position.lag()), retries);
        Gauge.builder("ledger.lag", () -> lag.answer().orElse(Double.NaN))
                .description("Offsets of the source topic that the application, on all instances, has yet to finish")
                .tag("app", app)
                .register(meters);
    }

    private List<HangingTransaction> logNew(List<HangingTransaction> found) {
        logged.retainAll(found);
        found.stream().filter(logged::add).forEach(transaction -> LOG.error("{}", transaction.advice()));
        return found;
    }

    @Override
    public void close() {
        retries.stop();
    }
}
