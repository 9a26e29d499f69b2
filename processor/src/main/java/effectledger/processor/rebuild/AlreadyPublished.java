package effectledger.processor.rebuild;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.KafkaRetention;
import effectledger.processor.output.ProjectionTopic;
import effectledger.processor.output.ProjectionWriter;
import effectledger.projections.api.Projection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.config.TopicConfig;

/** How far a projection's log goes in each match, and since when it keeps records: it has had, and dropped, older ones. */
record AlreadyPublished(Map<String, Long> lastSeqs, long keptSince) implements ProjectionWriter.Filter {
    /** What a rebuild must write to one partition: all of a table, and of a log what it lacks. */
    static <T extends SpecificRecord> ProjectionWriter.Filter in(
            ProjectionTopic<T> topic, int partition, Cluster cluster, Settings settings) {
        Projection<T> projection = topic.projection();
        if (projection.kind().isTable()) {
            return EVERYTHING;
        }
        TopicCodec<T> codec = topic.codec();
        long keptSince = keptSince(codec.topic(), partition, cluster, settings);
        try (var records = cluster.read(codec.topic(), partition)) {
            return new AlreadyPublished(
                    records.flatMap(record -> codec.readIfSound(record.value()).stream())
                            .collect(Collectors.toMap(projection::matchOf, projection::seqOf, Math::max)),
                    keptSince);
        }
    }

    /** The time after which a partition should have every record. One that the ledger has trimmed was not lost, and needs none. */
    static long keptSince(String topic, int partition, Cluster cluster, Settings settings) {
        if (settings.archive().isPresent() && cluster.starts(topic).getOrDefault(partition, 0L) > 0) {
            return Long.MAX_VALUE;
        }
        long byBroker = Long.parseLong(
                cluster.config(topic).get(TopicConfig.RETENTION_MS_CONFIG).value());
        long byLedger = KafkaRetention.of(settings)
                .map(retention -> retention.kept().toMillis())
                .orElse(-1L);
        return LongStream.of(byBroker, byLedger)
                .filter(millis -> millis >= 0)
                .map(millis -> System.currentTimeMillis() - millis)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    @Override
    public boolean lacks(String match, long seq, long timestamp) {
        return timestamp > keptSince && seq > lastSeqs.getOrDefault(match, 0L);
    }
}
