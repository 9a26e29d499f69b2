package effectledger.benchmarks;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.topics.LedgerTopic;
import effectledger.projections.Projections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.common.utils.Utils;

/** What one ledger's topics and changelogs hold on the broker's disk. */
final class KafkaDisk {
    /** A trimmed topic keeps the markers in its partitions' newest segments. */
    private static final long MOST_BYTES_OF_AN_EMPTY_PARTITION = 1_000;

    private static final long LOOK_EVERY_MILLIS = 1_000;

    private record Key(int partition, Bytes bytes) {
        Key(ConsumerRecord<byte[], byte[]> record) {
            this(record.partition(), Bytes.wrap(record.key()));
        }
    }

    private final Pipeline pipeline;
    private final Cluster cluster;

    KafkaDisk(Pipeline pipeline) {
        this.pipeline = pipeline;
        cluster = pipeline.cluster;
    }

    /** The sizes of the log segments, by the topics' names without the prefix. */
    Traffic sizes() {
        String prefix = pipeline.settings.topics().prefix();
        List<Integer> brokers = Cluster.await(cluster.admin().describeCluster().nodes()).stream()
                .map(Node::id)
                .toList();
        Map<String, Long> bytes = new TreeMap<>();
        Cluster.await(cluster.admin().describeLogDirs(brokers).allDescriptions()).values().stream()
                .flatMap(folders -> folders.values().stream())
                .forEach(folder -> folder.replicaInfos().forEach((partition, replica) -> {
                    if (partition.topic().startsWith(prefix)) {
                        bytes.merge(partition.topic().substring(prefix.length()), replica.size(), Long::sum);
                    }
                }));
        return new Traffic(bytes);
    }

    /** Waits until every topic that is trimmed is empty, and no compacted one has a tombstone or a key twice. */
    void awaitSettled() {
        List<LedgerTopic> topics = LedgerTopic.all(pipeline.settings, Projections.ALL);
        Pipeline.await(() -> {
            Utils.sleep(LOOK_EVERY_MILLIS);
            return topics.stream().filter(topic -> !topic.kind().isTable()).allMatch(this::isEmpty)
                    && topics.stream().filter(topic -> topic.kind().isTable()).allMatch(this::isCompact);
        });
    }

    /** The size of the values that a store restored from that changelog would hold. */
    long liveBytes(String changelog) {
        Map<Key, Integer> sizes = new HashMap<>();
        try (var records = read(changelog)) {
            records.forEach(record -> sizes.put(new Key(record), Math.max(0, record.serializedValueSize())));
        }
        return sizes.values().stream().mapToLong(size -> size).sum();
    }

    private boolean isEmpty(LedgerTopic topic) {
        String name = topic.name().substring(pipeline.settings.topics().prefix().length());
        return sizes().byTopic().getOrDefault(name, 0L)
                <= MOST_BYTES_OF_AN_EMPTY_PARTITION * cluster.ends(topic.name()).size();
    }

    private boolean isCompact(LedgerTopic topic) {
        Set<Key> keys = new HashSet<>();
        try (var records = read(topic.name())) {
            return records.allMatch(record -> record.value() != null && keys.add(new Key(record)));
        }
    }

    private Stream<ConsumerRecord<byte[], byte[]>> read(String topic) {
        return cluster.ends(topic).keySet().stream().flatMap(partition -> cluster.read(topic, partition));
    }
}
