package effectledger.server.kafka;

import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import org.apache.kafka.clients.admin.DescribeClusterOptions;

/**
 * Whether the brokers answer. Kafka's clients wait out an outage in silence, and Streams goes on calling itself running,
 * so someone has to ask. Thread-safe.
 */
public final class BrokerHealth implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5_000;
    private static final long INTERVAL_MILLIS = 1_000;

    private final Retries retries = new Retries();
    private volatile boolean reachable = true;

    private BrokerHealth() {}

    public static BrokerHealth of(Cluster cluster) {
        BrokerHealth brokers = new BrokerHealth();
        Background.start("ledger-broker-health", () -> brokers.watch(cluster));
        return brokers;
    }

    public boolean reachable() {
        return reachable;
    }

    /** Fails at once where a client would wait out its whole timeout. */
    void require() {
        if (!reachable) {
            throw new Unavailable("Kafka is not available. Try again.");
        }
    }

    @Override
    public void close() {
        retries.stop();
    }

    private void watch(Cluster cluster) {
        while (retries.pause(INTERVAL_MILLIS)) {
            try {
                Cluster.await(cluster.admin()
                        .describeCluster(new DescribeClusterOptions().timeoutMs(TIMEOUT_MILLIS))
                        .clusterId());
                reachable = true;
            } catch (Unavailable | BadSetup e) {
                reachable = false;
            }
        }
    }
}
