package effectledger.archive.trimming;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.topics.KafkaRetention;
import effectledger.plumbing.topics.LedgerTopic;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a topic the settings that {@code retain.kafka} asks for, one by one, since a managed cluster allows only some. */
record SegmentSettings(Cluster cluster, KafkaRetention retention) {
    private static final Logger LOG = LoggerFactory.getLogger(SegmentSettings.class);

    void applyTo(LedgerTopic topic) {
        Config actual = cluster.config(topic.name());
        retention.settingsFor(topic.kind()).forEach((name, value) -> {
            ConfigEntry entry = actual.get(name);
            if (entry == null || !value.equals(entry.value())) {
                set(topic.name(), new ConfigEntry(name, value));
            }
        });
    }

    private void set(String topic, ConfigEntry entry) {
        try {
            Cluster.await(cluster.admin()
                    .incrementalAlterConfigs(Map.of(
                            new ConfigResource(ConfigResource.Type.TOPIC, topic),
                            List.of(new AlterConfigOp(entry, AlterConfigOp.OpType.SET))))
                    .all());
        } catch (BadSetup refused) {
            LOG.warn(
                    "The topic {} keeps old records for longer than retain.kafka asks. Set {}={} on it, or as near as"
                            + " the cluster allows. {}",
                    topic,
                    entry.name(),
                    entry.value(),
                    refused.getMessage());
        }
    }
}
