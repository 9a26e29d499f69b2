package effectledger.embedded;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;

/** Kafka's settings for one node that is both broker and controller, and shares its JVM with its clients. */
final class BrokerSettings {
    private BrokerSettings() {}

    static Properties singleNode(Path logs, int port, int controllerPort) {
        String controller = Loopback.HOST + ":" + controllerPort;
        Properties settings = new Properties();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("log.dirs", logs.toString());
        settings.put("listeners", "PLAINTEXT://" + Loopback.HOST + ":" + port + ",CONTROLLER://" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("controller.quorum.voters", "1@" + controller);

        // A topic made by accident would get a week's retention and one partition.
        settings.put("auto.create.topics.enable", "false");

        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");
        settings.put("share.coordinator.state.topic.replication.factor", "1");
        settings.put("share.coordinator.state.topic.min.isr", "1");

        // No other node could take over from one that stalls, and Kafka drops the markers of leaderless partitions.
        settings.put(
                "broker.session.timeout.ms", String.valueOf(Duration.ofDays(1).toMillis()));

        // A start takes a few heartbeats, and after a kill readers wait for its open transactions.
        settings.put("broker.heartbeat.interval.ms", "250");
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
        settings.put("group.min.session.timeout.ms", "1000");

        // There are no other members to wait for.
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("group.coordinator.append.linger.ms", "0");

        settings.put("num.network.threads", "2");
        settings.put("num.io.threads", "4");
        settings.put("background.threads", "2");
        settings.put("group.coordinator.threads", "1");
        // The default takes 128 MiB of the heap at start.
        settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(16 << 20));
        // So that what is trimmed or replaced leaves the disk in seconds. The defaults add up to minutes.
        settings.put("log.cleaner.backoff.ms", "1000");
        settings.put("log.retention.check.interval.ms", "2000");
        settings.put("log.initial.task.delay.ms", "2000");
        settings.put("log.segment.delete.delay.ms", "1000");
        // The groups are the ledger's own, and their offsets must outlast a folder's weeks on the shelf.
        settings.put(
                "offsets.retention.minutes",
                String.valueOf(Duration.ofDays(36_500).toMinutes()));
        return settings;
    }
}
