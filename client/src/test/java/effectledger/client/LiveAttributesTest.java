package effectledger.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.embedded.EmbeddedRegistry;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Presence;
import effectledger.schemas.kafka.ActorKey;
import effectledger.schemas.kafka.AvroSerde;
import effectledger.schemas.kafka.InProcessRegistry;
import effectledger.schemas.kafka.RegistryApi;
import effectledger.schemas.kafka.RegistryClient;
import effectledger.schemas.kafka.Topics;
import effectledger.teststack.TestStack;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("broker")
@Timeout(180)
class LiveAttributesTest {
    private final TestStack stack = TestStack.shared();
    private final Topics topics = stack.freshTopics();
    private Serializer<ActorAttributes> serializer =
            stack.serde(ActorAttributes.class).serializer();
    private KafkaProducer<String, byte[]> ledger;

    @BeforeEach
    void beginTransaction() {
        stack.createTopics(3, topics.attributes(), topics.signals());
        ledger = new KafkaProducer<>(
                with("transactional.id", topics.prefix()), new StringSerializer(), new ByteArraySerializer());
        ledger.initTransactions();
        ledger.beginTransaction();
    }

    @AfterEach
    void disconnect() {
        ledger.close(Duration.ZERO);
    }

    @Test
    void anEmptyTopicIsCaughtUpWithAtOnce() {
        try (LiveAttributes view = new LiveAttributes(stack.settings(), topics)) {
            view.caughtUp().join();
            assertThat(view.actors("m1")).isEmpty();
        }
    }

    @Test
    void onlyCommittedStateIsShownWhateverTheSettingsSay() throws Exception {
        put("m/1", "orc", 1);
        commit();
        put("m/1", "orc", 2);
        ledger.abortTransaction();
        ledger.beginTransaction();
        put("m/1", "orc", 3);

        List<Long> seen = new CopyOnWriteArrayList<>();
        try (LiveAttributes view = new LiveAttributes(
                with("isolation.level", "read_uncommitted"), topics, (key, state) -> seen.add(state.getSeq()))) {
            view.caughtUp().join();
            assertThat(view.actor("m/1", "orc")).map(ActorAttributes::getSeq).contains(1L);

            commit();
            view.caughtUp().join();
            assertThat(view.actor("m/1", "orc")).map(ActorAttributes::getSeq).contains(3L);
        }
        assertThat(seen).containsExactly(1L, 3L);
    }

    @Test
    void aTombstoneClearsTheActor() throws Exception {
        put("m1", "orc", 1);
        put("m1", "elf", 2);
        putBytes("m1", "orc", null);
        commit();
        try (LiveAttributes view = new LiveAttributes(stack.settings(), topics)) {
            view.caughtUp().join();
            assertThat(view.actors("m1")).containsOnlyKeys("elf");
        }
    }

    @Test
    void aRegistryOutageIsWaitedOut(@TempDir Path data) throws Exception {
        AtomicInteger calls = new AtomicInteger();
        try (EmbeddedRegistry registry = EmbeddedRegistry.open(data);
                InProcessRegistry flaky = new InProcessRegistry((method, path, body) -> calls.incrementAndGet() == 1
                        ? new RegistryApi.Response(503, "")
                        : registry.handle(method, path, body))) {
            serializer = new AvroSerde<>(ActorAttributes.class, new RegistryClient(registry)).serializer();
            put("m1", "orc", 1);
            commit();
            try (LiveAttributes view = new LiveAttributes(with("schema.registry.url", flaky.url()), topics)) {
                view.caughtUp().join();
                assertThat(view.actor("m1", "orc")).isPresent();
            }
        }
        assertThat(calls).hasValue(2);
    }

    @Test
    void aRecordThatCannotBeReadStopsTheViewAndSaysWhere() throws Exception {
        putBytes("m1", "orc", new byte[] {42});
        commit();
        try (LiveAttributes view = new LiveAttributes(stack.settings(), topics)) {
            assertThatThrownBy(() -> view.caughtUp().join()).hasMessageContaining("offset 0");
            assertThatThrownBy(() -> view.actor("m1", "orc")).hasMessageContaining("has stopped");
        }
    }

    @Test
    void aWrongPrefixFailsAtOnce() {
        assertThatThrownBy(() -> new LiveAttributes(stack.settings(), new Topics("nowhere.")))
                .hasMessageStartingWith("There is no topic nowhere.attributes");
    }

    private void put(String match, String actor, long seq) throws Exception {
        ActorAttributes state = ActorAttributes.newBuilder()
                .setMatch(match)
                .setActor(actor)
                .setPresence(Presence.present)
                .setSeq(seq)
                .setTMicros(0)
                .build();
        putBytes(match, actor, serializer.serialize(topics.attributes(), state));
    }

    private void putBytes(String match, String actor, byte[] value) throws Exception {
        ledger.send(new ProducerRecord<>(topics.attributes(), new ActorKey(match, actor).encode(), value))
                .get();
    }

    private void commit() throws Exception {
        ledger.commitTransaction();
        // A commit returns before its markers are written. The next transaction cannot write until they are.
        ledger.beginTransaction();
        ledger.send(new ProducerRecord<>(topics.signals(), new byte[0])).get();
    }

    private Map<String, Object> with(String key, String value) {
        Map<String, Object> settings = new HashMap<>(stack.settings());
        settings.put(key, value);
        return settings;
    }
}
