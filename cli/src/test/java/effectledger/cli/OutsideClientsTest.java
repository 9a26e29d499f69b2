package effectledger.cli;

import static effectledger.testkit.Needs.needs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.cli.stack.Stack;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs examples/clients, and so Confluent's own Python and JavaScript serializers, against a real stack. */
@Tag("broker")
@Timeout(600)
class OutsideClientsTest {
    private static final Path EXAMPLES = Checkout.ROOT.resolve("examples/clients");
    private static final Path RULES = EXAMPLES.resolve("duel.yaml");
    private static final String PYTHON = System.getenv().getOrDefault("LEDGER_TEST_PYTHON", "python3");
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    static Path folder;

    private static Stack stack;
    private static Outside outside;

    @BeforeAll
    static void up() {
        stack = Stack.up(folder.resolve("data"), 0, 0);
        outside = new Outside(stack);
        online("publish", RULES).exits(0);
    }

    @AfterAll
    static void down() {
        stack.close();
    }

    @Test
    void pythonsFightEndsOnTheHashOfRunAndPythonDecodesIt() throws Exception {
        needsPython();
        String match = misplacedByLibrdkafka("duel-");
        String hash = playFromPython(match);

        String python = EXAMPLES.resolve("python/follow.py").toString();
        assertLedger(parse(finish(PYTHON, python, "ledger.events", "--exit")), match, hash);
        assertDeadOrc(parse(finish(PYTHON, python, "ledger.attributes", "--exit")), match);
    }

    @Test
    void nodeDecodesEventsAndAttributes() throws Exception {
        needsPython();
        needsNode();
        String hash = playFromPython("for-node");

        assertLedger(followInNode("ledger.events", "for-node", "MatchEnded"), "for-node", hash);
        assertDeadOrc(followInNode("ledger.attributes", "for-node/orc", "matchEnded"), "for-node");
    }

    @Test
    void aSchemaThatIsNamedByItsGuidInAHeaderIsRead() throws Exception {
        needsPython();
        String match = misplacedByLibrdkafka("by-guid-");
        // The end comes early, so that it is stored while it waits.
        finish(PYTHON, "-c", """
                import os, sys
                from confluent_kafka import Producer
                from confluent_kafka.schema_registry import SchemaRegistryClient, header_schema_id_serializer
                from confluent_kafka.schema_registry.avro import AvroSerializer
                from confluent_kafka.serialization import SerializationContext

                registry = SchemaRegistryClient({"url": os.environ["SCHEMA_REGISTRY_URL"]})
                schema = registry.get_latest_version("ledger.commands-value").schema
                serialize = AvroSerializer(registry, schema, conf={"schema.id.serializer": header_schema_id_serializer})
                producer = Producer({"bootstrap.servers": os.environ["KAFKA_BOOTSTRAP_SERVERS"]})
                for fields in ({"seq": 1, "type": "start", "rules": "duel"}, {"seq": 3, "type": "end"}, {"seq": 2, "type": "advance"}):
                    context = SerializationContext("ledger.commands", "value", [])
                    value = serialize({"match": sys.argv[1], "tMicros": 0, **fields}, context)
                    assert len(context.headers[0][1]) == 17
                    producer.produce("ledger.commands", key=sys.argv[1], value=value, headers=context.headers)
                producer.flush()
                """, match);

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(online("events", match).out()).contains("MatchEnded"));
    }

    @Test
    void avscReadsAFightFile() throws Exception {
        needsNode();
        Path fight = folder.resolve("arena.fight");
        Run.ledger(
                        "run",
                        Checkout.ARENA.resolve("cheating.jsonl"),
                        "--rules",
                        Checkout.ARENA.resolve("rules.yaml"),
                        "--out",
                        fight)
                .exits(0);

        List<JsonNode> events =
                parse(finish("node", EXAMPLES.resolve("node/read-fight.js").toString(), fight.toString()));

        assertThat(events.get(events.size() - 1).get("type").asString()).isEqualTo("MatchEnded");
        assertThat(events).hasSize(events.get(events.size() - 1).get("seq").asInt());
    }

    @Test
    void curlPlaysAMatchAndReadsItsState() throws Exception {
        needs(succeeds("curl", "--version"), "curl");
        JsonNode state = parse(finish(EXAMPLES.resolve("curl/duel.sh").toString())).stream()
                .filter(answer -> answer.has("actors"))
                .findFirst()
                .orElseThrow();
        assertThat(state.at("/actors/orc/attributes/Health/current").asDouble()).isEqualTo(84);
    }

    @Test
    void thePageForLiveServicesPrintsWhatItShows() throws Exception {
        needsPython();
        needs(succeeds("curl", "--version"), "curl");
        List<String> examples = Pattern.compile("(?ms)^\\$ (.*?)(?=^\\$ |^```)")
                .matcher(Checkout.text("docs/guides/live-services.md"))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(examples).hasSizeGreaterThan(5);
        for (String example : examples) {
            String command = example.lines().findFirst().orElseThrow();
            String shown = example.substring(command.length());
            await().atMost(PATIENCE).pollInSameThread().untilAsserted(() -> assertThat(withoutSpace(typed(command)))
                    .containsSubsequence(withoutSpace(shown).split("\\.\\.\\.")));
        }
    }

    /** The output of a line of the manual, as if it were typed in the checkout. */
    private static String typed(String line) throws Exception {
        String[] words = line.replace("examples/", Checkout.ROOT + "/examples/")
                .replace("http://127.0.0.1:8080", stack.url().toString())
                .replace("\"", "")
                .replaceFirst("^python", PYTHON)
                .split(" ");
        return words[0].equals("ledger")
                ? online((Object[]) Arrays.copyOfRange(words, 1, words.length)).text()
                : Files.readString(finish(words));
    }

    private static String withoutSpace(String text) {
        return text.replaceAll("\\s", "");
    }

    /** Gives the hash that {@code run} reaches on the commands sent, once the stack has reached it too. */
    private static String playFromPython(String match) throws Exception {
        Path sent = finish(PYTHON, EXAMPLES.resolve("python/produce.py").toString(), match);
        String hash = Run.hashOf(sent, RULES);
        await().atMost(PATIENCE).untilAsserted(() -> assertThat(
                        online("state", match, "--json").json().text("hash"))
                .isEqualTo(hash));
        return hash;
    }

    /** A match that CRC32 and murmur2 put on different partitions, so that its commands must be forwarded. */
    private static String misplacedByLibrdkafka(String prefix) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", outside.kafka()))) {
            int partitions = admin.describeTopics(List.of("ledger.commands"))
                    .allTopicNames()
                    .get()
                    .get("ledger.commands")
                    .partitions()
                    .size();
            return IntStream.range(0, 100)
                    .mapToObj(number -> prefix + number)
                    .filter(match -> {
                        byte[] key = match.getBytes(UTF_8);
                        CRC32 crc = new CRC32();
                        crc.update(key);
                        return crc.getValue() % partitions != Utils.toPositive(Utils.murmur2(key)) % partitions;
                    })
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static void assertLedger(List<JsonNode> records, String match, String hash) {
        List<JsonNode> events = valuesOf(records, match);
        JsonNode last = events.get(events.size() - 1);
        assertThat(last.get("hash").asString()).isEqualTo(hash);
        assertThat(events).hasSize(last.get("seq").asInt());
        assertThat(events.get(1).at("/command/meta/name").asString()).isEqualTo("Ærin");
    }

    private static void assertDeadOrc(List<JsonNode> records, String match) {
        List<JsonNode> states = valuesOf(records, match + "/orc");
        JsonNode last = states.get(states.size() - 1);
        assertThat(last.get("presence").asString()).isEqualTo("matchEnded");
        assertThat(last.at("/attributes/0/attribute").asString()).isEqualTo("Health");
        assertThat(last.at("/attributes/0/current").doubleValue()).isZero();
    }

    private static List<JsonNode> valuesOf(List<JsonNode> records, String key) {
        return records.stream()
                .filter(record -> record.get("key").asString().equals(key))
                .map(record -> record.get("value"))
                .toList();
    }

    /** The Node example follows for ever, so it is stopped once a record with the key has the word. */
    private static List<JsonNode> followInNode(String topic, String key, String word) throws Exception {
        Path out = Files.createTempFile(folder, "node", ".jsonl");
        Process node = start(out, "node", EXAMPLES.resolve("node/follow.js").toString(), topic);
        try {
            await().atMost(PATIENCE)
                    .until(() -> !node.isAlive()
                            || valuesOf(parse(out), key).toString().contains(word));
            assertThat(node.isAlive()).as(Files.readString(errorsOf(out))).isTrue();
            return parse(out);
        } finally {
            node.destroyForcibly().waitFor();
        }
    }

    /** The whole lines so far. */
    private static List<JsonNode> parse(Path out) throws IOException {
        String text = new String(Files.readAllBytes(out), UTF_8);
        return text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(JsonMapper.shared()::readTree)
                .toList();
    }

    private static Path finish(String... command) throws Exception {
        Path out = Files.createTempFile(folder, "client", ".jsonl");
        Process process = start(out, command);
        try {
            assertThat(process.waitFor()).as(Files.readString(errorsOf(out))).isZero();
            return out;
        } finally {
            process.destroyForcibly();
        }
    }

    private static Process start(Path out, String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(out.toFile())
                .redirectError(errorsOf(out).toFile());
        builder.environment().put("KAFKA_BOOTSTRAP_SERVERS", outside.kafka());
        builder.environment().put("SCHEMA_REGISTRY_URL", outside.registry());
        builder.environment().put("LEDGER_URL", stack.url().toString());
        return builder.start();
    }

    private static Path errorsOf(Path out) {
        return out.resolveSibling(out.getFileName() + ".err");
    }

    private static Run online(Object... args) {
        return Run.at(stack.url().toString(), args);
    }

    private static void needsNode() {
        needs(Files.isDirectory(EXAMPLES.resolve("node/node_modules")), "the Node example's packages");
    }

    private static void needsPython() throws InterruptedException {
        needs(succeeds(PYTHON, "-c", "import confluent_kafka.schema_registry.avro"), "Python's confluent-kafka");
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return start(folder.resolve("probe"), command).waitFor() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
