package effectledger.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.Posting;
import effectledger.cli.Run;
import effectledger.cli.Scorebook;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.formats.rules.RulesReader;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.schemas.Command;
import effectledger.schemas.OpenMatch;
import effectledger.schemas.OrderState;
import effectledger.schemas.kafka.ReleasedSchemas;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import effectledger.teststack.TestStack;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A ledger that was there before this version, from its first start under it to {@code ledger upgrade}. */
@Tag("broker")
class UpgradeTest {
    private final Map<String, String> ledger = TestStack.shared().freshLedger();
    private final Settings settings = Settings.of(ledger);
    private final Map<String, String> environment = new HashMap<>(Map.of("LEDGER_HTTP_PORT", "0"));
    private Cluster cluster;

    @Test
    void whatIsNewWaitsUntilTheOperatorTurnsItOn(@TempDir Path folder) {
        ledger.forEach((key, value) ->
                environment.put("LEDGER_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        environment.putAll(Map.of("LEDGER_STATE_DIR", folder.toString(), "LEDGER_THREADS", "1"));
        TopicSetup.ensure(settings, Projections.ALL);
        List<Command> old = Duels.commands("cheating", "old");
        List<Command> patient = Duels.commands("cheating", "patient");
        patient.get(0).setGapWait(60.0);

        try (Cluster open = new Cluster(settings)) {
            cluster = open;
            // Anything in the rules topic makes it a ledger that has been in use.
            append(settings.topics().rules(), "earlier", new byte[] {1});
            try (KafkaConsumer<byte[], byte[]> released = memberOf(settings.processorId())) {
                Duels.eventually()
                        .until(() -> released.poll(Duration.ofMillis(50)).isEmpty()
                                && !released.assignment().isEmpty());
                assertThat(upgrade().exits(1).out()).contains("level 1 of", settings.processorId() + " on 127.0.0.1");
            }

            try (Stack stack = Stack.serve(null, environment)) {
                Caller server = new Caller(stack.url());
                Duels.publish(server);
                assertThat(server.post("/v1/commands", "application/x-ndjson", Posting.lines(patient))
                                .problem(409))
                        .contains("Nothing was sent", "\"gapWait\"", "ledger upgrade");
                produce(patient.subList(0, 1));
                append(settings.topics().commands(), "old", framedByGuid(old.get(1)));
                Duels.eventually()
                        .until(() -> server.get("/v1/rejects").each("reason").size() == 2);
                assertThat(server.get("/v1/rejects").each("reason")).containsOnly("not-upgraded");

                old.forEach(command -> command.setNonce("dropped"));
                produce(old.subList(0, 3));
                Duels.awaitStatus(
                        server, "old", status -> status.path("commandSeq").asLong() == 3);
                assertThat(storedSchemas("old"))
                        .contains(released("OpenMatch"))
                        .doesNotContain(fingerprint(OpenMatch.getClassSchema()));
                assertThat(Run.with(environment, "upgrade", "--check").text())
                        .contains("level 1 of", "no earlier version");
                assertThat(server.get("/metrics").text()).contains("ledger_feature_level 1.0");
                Posting.send(server, Duels.commands("duel", "over"));
                Duels.awaitEnd(server, "over");
                assertThat(server.get("/v1/players/p-3003").problem(409)).contains("ledger upgrade");

                assertThat(upgrade().text()).contains("everything is on");
                Posting.send(server, patient);
                // Its start went in without a nonce, so no other is a conflict.
                old.forEach(command -> command.setNonce("another"));
                produce(old.subList(3, old.size()));
                assertThat(Duels.awaitEnd(server, "patient")).isEqualTo(hash(Semantics.NEWEST, patient));
                assertThat(Duels.awaitEnd(server, "old")).isEqualTo(hash(Semantics.V1, old));
                assertThat(storedSchemas("old")).contains(fingerprint(OrderState.getClassSchema()));
                assertThat(server.get("/v1/rejects").each("reason")).hasSize(2);
                assertThat(Scorebook.check(settings).get("p-1001").getMatches()).isEqualTo(3);
            }
        }
    }

    private Run upgrade() {
        return Run.with(environment, "upgrade");
    }

    /** A member that names no level, as those of the first release do not. */
    private KafkaConsumer<byte[], byte[]> memberOf(String group) {
        Map<String, Object> config = settings.clientConfig();
        config.putAll(Map.of("group.id", group, "enable.auto.commit", false));
        var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.subscribe(List.of(settings.topics().commands()));
        return consumer;
    }

    /** The schema that each value names, on the match's partition of the processor's changelog. */
    private List<Integer> storedSchemas(String match) {
        String changelog = Store.changelog(settings.processorId());
        try (var records = cluster.read(changelog, cluster.partitions(changelog).of(match))) {
            return records.filter(record -> record.value() != null && record.value().length >= Integer.BYTES)
                    .map(record -> ByteBuffer.wrap(record.value()).getInt())
                    .toList();
        }
    }

    private static int released(String name) {
        return fingerprint(ReleasedSchemas.of(1).stream()
                .filter(type -> type.getName().equals(name))
                .findFirst()
                .orElseThrow());
    }

    private static int fingerprint(Schema schema) {
        return (int) SchemaNormalization.parsingFingerprint64(schema);
    }

    private static String hash(Semantics semantics, List<Command> commands) {
        var rules = RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules();
        return Played.of(Rulebook.compile(rules, Plugins.none()), semantics, commands)
                .lastHash();
    }

    private byte[] framedByGuid(Command command) {
        String topic = settings.topics().commands();
        byte[] byId = new TopicCodec<>(settings, topic, Command.class, Retries.NONE).write(command);
        UUID guid = UUID.fromString(new Caller(URI.create(TestStack.shared().registryUrl()))
                .get("/subjects/" + Topics.subject(topic) + "/versions/latest")
                .json(200)
                .path("guid")
                .asString());
        return ByteBuffer.allocate(byId.length + 12)
                .put((byte) 1)
                .putLong(guid.getMostSignificantBits())
                .putLong(guid.getLeastSignificantBits())
                .put(byId, 5, byId.length - 5)
                .array();
    }

    private void produce(List<Command> commands) {
        TopicCodec<Command> codec =
                new TopicCodec<>(settings, settings.topics().commands(), Command.class, Retries.NONE);
        commands.forEach(command -> append(codec.topic(), command.getMatch(), codec.write(command)));
    }

    private void append(String topic, String key, byte[] value) {
        try (KafkaProducer<byte[], byte[]> producer = cluster.producer()) {
            Cluster.await(producer.send(new ProducerRecord<>(topic, key.getBytes(UTF_8), value)));
        }
    }
}
