package effectledger.cli.faults;

import effectledger.plumbing.cluster.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** A consumer that keeps every record of some topics, so that they can be checked after the ledger has trimmed them. */
final class Recorder implements AutoCloseable {
    private final Cluster cluster;
    private final Map<String, Queue<ConsumerRecord<byte[], byte[]>>> records = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Long> positions = new ConcurrentHashMap<>();
    private final CompletableFuture<Void> following;
    private volatile boolean stopping;

    Recorder(Cluster cluster, List<String> topics) {
        this.cluster = cluster;
        topics.forEach(topic -> records.put(topic, new ConcurrentLinkedQueue<>()));
        following = CompletableFuture.runAsync(this::follow, task -> new Thread(task, "recorder").start());
    }

    /** All that a topic has had, if it is one of those recorded, and otherwise what it holds. */
    Stream<ConsumerRecord<byte[], byte[]>> all(String topic) {
        Map<Integer, Long> ends = cluster.ends(topic);
        if (!records.containsKey(topic)) {
            return ends.keySet().stream().flatMap(partition -> cluster.read(topic, partition));
        }
        Studio.patiently("the recorder to reach the end of " + topic)
                .failFast(following::isDone)
                .until(() -> ends.entrySet().stream()
                        .allMatch(end ->
                                positions.getOrDefault(new TopicPartition(topic, end.getKey()), 0L) >= end.getValue()));
        return records.get(topic).stream();
    }

    private void follow() {
        try (KafkaConsumer<byte[], byte[]> consumer = cluster.consumer()) {
            consumer.assign(records.keySet().stream()
                    .flatMap(topic -> consumer.partitionsFor(topic).stream())
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            while (!stopping) {
                consumer.poll(Duration.ofMillis(100))
                        .forEach(record -> records.get(record.topic()).add(record));
                consumer.assignment().forEach(at -> positions.put(at, consumer.position(at, Duration.ofMinutes(2))));
            }
        }
    }

    @Override
    public void close() {
        stopping = true;
        following.join();
    }
}
