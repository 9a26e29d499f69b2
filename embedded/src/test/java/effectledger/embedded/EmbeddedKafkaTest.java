package effectledger.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import effectledger.testkit.ChildJvm;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("broker")
@Timeout(300)
class EmbeddedKafkaTest {
    private static final String TOPIC = "ledger";

    @TempDir
    Path data;

    @Test
    void aKilledBrokerKeepsWhatWasCommittedAndNothingElse() throws Exception {
        Process doomed = ChildJvm.running(Doomed.class, ChildJvm.logging("off"), data.toString())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(doomed.inputReader(UTF_8).readLine()).isEqualTo("mid-transaction");
            assertThatThrownBy(() -> EmbeddedKafka.start(data, 0))
                    .isInstanceOf(StartupException.class)
                    .hasMessageContaining(data + " is in use");
        } finally {
            doomed.destroyForcibly().waitFor();
        }

        try (EmbeddedKafka kafka = EmbeddedKafka.start(data, 0);
                KafkaProducer<String, String> producer = transactional(kafka)) {
            commit(producer, "after");
            assertThat(committedUpTo("after", kafka)).containsExactly("before", "after");
        }
        assertThat(data.resolve("logs/.kafka_cleanshutdown")).exists();
    }

    @Test
    void aTakenPortIsOneLineAndLeavesTheFolderFree() throws Exception {
        try (ServerSocket other = new ServerSocket()) {
            other.bind(Loopback.address(0));
            assertThatThrownBy(() -> EmbeddedKafka.start(data, other.getLocalPort()))
                    .isInstanceOf(StartupException.class)
                    .hasMessageStartingWith("Cannot listen on port " + other.getLocalPort())
                    .hasMessageNotContaining("\n");
        }
        FolderLock.acquire(data).close();
    }

    @Test
    void aFolderThatKafkaCannotUseIsNamed() throws Exception {
        Path file = Files.createFile(data.resolve("file"));
        assertThatThrownBy(() -> EmbeddedKafka.start(file, 0)).hasMessageStartingWith("Cannot keep data in " + file);
        assertThatThrownBy(() -> EmbeddedKafka.start(data.resolve("a,b"), 0)).hasMessageContaining("comma");
    }

    /** Commits one record, leaves another in an open transaction, and waits to be killed. */
    static final class Doomed {
        public static void main(String[] args) throws Exception {
            EmbeddedKafka kafka = EmbeddedKafka.start(Path.of(args[0]), 0);
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.bootstrapServers()))) {
                admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1)))
                        .all()
                        .get();
            }
            KafkaProducer<String, String> producer = transactional(kafka);
            commit(producer, "before");
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(TOPIC, "never committed")).get();
            System.out.println("mid-transaction");
            System.in.readAllBytes();
            Runtime.getRuntime().halt(1);
        }
    }

    private static KafkaProducer<String, String> transactional(EmbeddedKafka kafka) {
        KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.bootstrapServers(), "transactional.id", "writer"),
                new StringSerializer(),
                new StringSerializer());
        producer.initTransactions();
        return producer;
    }

    private static void commit(KafkaProducer<String, String> producer, String value) throws Exception {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(TOPIC, value)).get();
        producer.commitTransaction();
    }

    private static List<String> committedUpTo(String last, EmbeddedKafka kafka) {
        List<String> values = new ArrayList<>();
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka.bootstrapServers(), "isolation.level", "read_committed"),
                new StringDeserializer(),
                new StringDeserializer())) {
            consumer.assign(List.of(new TopicPartition(TOPIC, 0)));
            consumer.seekToBeginning(List.of());
            await().atMost(Duration.ofMinutes(2)).pollInSameThread().until(() -> {
                consumer.poll(Duration.ofMillis(200)).forEach(record -> values.add(record.value()));
                return values.contains(last);
            });
        }
        return values;
    }
}
