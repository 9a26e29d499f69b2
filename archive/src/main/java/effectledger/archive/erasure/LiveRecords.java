package effectledger.archive.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.schemas.kafka.ActorKey;
import effectledger.schemas.kafka.Topics;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Tombstones for what the compacted topics show of a match that has ended. The processor writes no more of it. */
final class LiveRecords implements AutoCloseable {
    private final Topics topics;
    private final KafkaProducer<byte[], byte[]> producer;

    LiveRecords(Topics topics, Cluster cluster) {
        this.topics = topics;
        producer = cluster.producer();
    }

    /** Sooner than {@code tombstone.after} would. */
    void clearActors(int partition, String match, Collection<String> actors) {
        clear(topics.attributes(), partition, actors.stream().map(actor -> new ActorKey(match, actor).encode()));
    }

    void clearStatus(int partition, String match) {
        clear(topics.matches(), partition, Stream.of(match));
    }

    private void clear(String topic, int partition, Stream<String> keys) {
        List<Future<RecordMetadata>> sent = keys.map(
                        key -> producer.send(new ProducerRecord<>(topic, partition, key.getBytes(UTF_8), null)))
                .toList();
        sent.forEach(Cluster::await);
    }

    @Override
    public void close() {
        producer.close();
    }
}
