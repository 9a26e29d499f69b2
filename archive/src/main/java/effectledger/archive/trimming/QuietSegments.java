package effectledger.archive.trimming;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.topics.KafkaRetention;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Closes the last segment of partitions that have gone quiet. A broker closes a segment only as it appends, and until then
 * neither compacts nor removes it. So this appends a record and aborts it, which no consumer of committed records sees.
 *
 * <p>It does so again at growing intervals, because only a later compaction removes tombstones, and only a newly closed
 * segment brings one about.
 */
final class QuietSegments {

    /** The record, and the marker that aborts it. */
    private static final int OFFSETS_TAKEN = 2;

    /** A partition that has had nothing but this class's records since a time, and reaches no further than an offset. */
    private record Quiet(long end, long since, long nextCloseAt) {}

    private final Cluster cluster;
    private final List<String> topics;
    private final String transactionalPrefix;
    private final long periodMillis;
    private final Map<TopicPartition, Quiet> known = new HashMap<>();

    QuietSegments(Cluster cluster, List<String> topics, String transactionalPrefix, KafkaRetention retention) {
        this.cluster = cluster;
        this.topics = topics;
        this.transactionalPrefix = transactionalPrefix;
        periodMillis = retention.segment().toMillis();
    }

    void closeWhatIsDue(Set<Integer> partitions) {
        known.keySet().removeIf(partition -> !partitions.contains(partition.partition()));
        List<TopicPartition> due = new ArrayList<>();
        for (String topic : topics) {
            cluster.ends(topic).forEach((number, end) -> {
                TopicPartition partition = new TopicPartition(topic, number);
                if (end > 0 && partitions.contains(number) && isDue(partition, end)) {
                    due.add(partition);
                }
            });
        }
        if (!due.isEmpty()) {
            appendAndAbort(due, transactionalPrefix + Collections.min(partitions))
                    .forEach(this::closed);
        }
    }

    private boolean isDue(TopicPartition partition, long end) {
        long now = System.currentTimeMillis();
        Quiet quiet = known.get(partition);
        if (quiet == null || end > quiet.end()) {
            known.put(partition, new Quiet(end, now, now + periodMillis));
            return false;
        }
        return now > quiet.nextCloseAt();
    }

    private List<RecordMetadata> appendAndAbort(List<TopicPartition> partitions, String transactionalId) {
        try (KafkaProducer<byte[], byte[]> producer = cluster.producerOfTransactions(transactionalId)) {
            producer.initTransactions();
            producer.beginTransaction();
            List<Future<RecordMetadata>> sent = partitions.stream()
                    .map(to -> producer.send(new ProducerRecord<>(to.topic(), to.partition(), new byte[0], null)))
                    .toList();
            producer.flush();
            producer.abortTransaction();
            return sent.stream().map(Cluster::await).toList();
        } catch (KafkaException e) {
            throw Cluster.explained(e);
        }
    }

    private void closed(RecordMetadata appended) {
        long now = System.currentTimeMillis();
        known.computeIfPresent(new TopicPartition(appended.topic(), appended.partition()), (partition, quiet) -> {
            long since = appended.offset() > quiet.end() ? now : quiet.since();
            long wait = Math.min(now - since, KafkaRetention.LONGEST_SEGMENT.toMillis());
            return new Quiet(appended.offset() + OFFSETS_TAKEN, since, now + Math.max(periodMillis, wait));
        });
    }
}
