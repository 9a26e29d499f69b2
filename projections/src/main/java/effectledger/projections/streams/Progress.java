package effectledger.projections.streams;

import effectledger.projections.kafka.Cluster;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.StateRestoreListener;

/** Gauges of how far an application is behind: its source topic, and the changelogs that it is restoring. */
public final class Progress implements StateRestoreListener {
    private final Map<TopicPartition, Restore> restoring = new ConcurrentHashMap<>();

    private Progress() {}

    /** Builds an application, not yet started, with its gauges registered under the tag {@code app}. */
    public static KafkaStreams measured(
            Topology topology, Map<String, Object> config, String app, String source, MeterRegistry meters) {
        KafkaStreams streams = Cluster.client(() -> new KafkaStreams(topology, new StreamsConfig(config)));
        Progress progress = new Progress();
        streams.setGlobalStateRestoreListener(progress);
        Gauge.builder("ledger.lag", () -> lag(streams, source))
                .description("Offsets of the source topic that this instance has yet to read")
                .tag("app", app)
                .register(meters);
        Gauge.builder("ledger.restore.remaining", progress::remaining)
                .description("Offsets of the changelog that this instance has yet to restore")
                .tag("app", app)
                .register(meters);
        return streams;
    }

    private static double lag(KafkaStreams streams, String topic) {
        return streams.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("records-lag")
                        && topic.equals(metric.metricName().tags().get("topic")))
                .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
                .sum();
    }

    private long remaining() {
        return restoring.values().stream()
                .mapToLong(restore -> restore.end() - restore.position())
                .sum();
    }

    @Override
    public void onRestoreStart(TopicPartition changelog, String store, long from, long end) {
        restoring.put(changelog, new Restore(from, end));
    }

    @Override
    public void onBatchRestored(TopicPartition changelog, String store, long lastOffset, long records) {
        restoring.computeIfPresent(changelog, (unused, before) -> new Restore(lastOffset, before.end()));
    }

    @Override
    public void onRestoreEnd(TopicPartition changelog, String store, long records) {
        restoring.remove(changelog);
    }

    @Override
    public void onRestoreSuspended(TopicPartition changelog, String store, long records) {
        restoring.remove(changelog);
    }

    private record Restore(long position, long end) {}
}
