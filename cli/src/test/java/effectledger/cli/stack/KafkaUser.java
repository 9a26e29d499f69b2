package effectledger.cli.stack;

import effectledger.plumbing.cluster.Cluster;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** What one principal does with Kafka's own clients. Every topic has one partition. */
record KafkaUser(Map<String, Object> config) {
    KafkaUser with(String setting, Object value) {
        Map<String, Object> more = new HashMap<>(config);
        more.put(setting, value);
        return new KafkaUser(more);
    }

    KafkaProducer<byte[], byte[]> producer() {
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** With no idempotence, so that it is the write that is refused and not the producer. */
    void write(String topic) throws ExecutionException, InterruptedException {
        try (var producer = with("enable.idempotence", false).producer()) {
            producer.send(new ProducerRecord<>(topic, new byte[1], new byte[1])).get();
        }
    }

    /** Returns with a record of each topic. In a group it joins and commits; otherwise it assigns them to itself. */
    void readEach(Collection<String> topics) {
        try (var consumer = with("auto.offset.reset", "earliest").consumer()) {
            boolean inGroup = config.containsKey("group.id");
            if (inGroup) {
                consumer.subscribe(topics);
            } else {
                consumer.assign(topics.stream()
                        .map(topic -> new TopicPartition(topic, 0))
                        .toList());
            }
            Set<String> unseen = new HashSet<>(topics);
            Duels.eventually()
                    .atMost(Duration.ofMinutes(1))
                    .pollDelay(Duration.ZERO)
                    .until(
                            () -> {
                                consumer.poll(Duration.ofSeconds(1)).forEach(record -> unseen.remove(record.topic()));
                                return List.copyOf(unseen);
                            },
                            List::isEmpty);
            if (inGroup) {
                consumer.commitSync();
            }
        }
    }

    /** What lets one who is not a member commit a group's offsets. */
    ConsumerGroupMetadata outsideOf(String group) {
        try (var consumer = with("group.id", group).consumer()) {
            return consumer.groupMetadata();
        }
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    long firstOffset(String topic) {
        TopicPartition partition = new TopicPartition(topic, 0);
        try (Admin admin = Admin.create(config)) {
            return Cluster.await(admin.listOffsets(Map.of(partition, OffsetSpec.earliest()))
                            .partitionResult(partition))
                    .offset();
        }
    }
}
