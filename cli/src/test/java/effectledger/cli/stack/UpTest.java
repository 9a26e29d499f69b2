package effectledger.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.cli.Outside;
import effectledger.cli.Posting;
import effectledger.cli.Scorebook;
import effectledger.cli.terminal.Failure;
import effectledger.embedded.Loopback;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.settings.Settings;
import effectledger.processor.rebuild.Rebuild;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.testkit.Caller;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

@Tag("broker")
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpTest {
    @TempDir
    static Path data;

    private static int kafkaPort;
    private static Stack stack;
    private static Caller server;

    @BeforeAll
    static void start() {
        kafkaPort = Loopback.freePort();
        stack = Stack.up(data, 0, kafkaPort);
        server = new Caller(stack.url());
        Duels.publish(server);
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    private static Settings outside() {
        return new Outside(stack).settings();
    }

    private static void play(String match) {
        Posting.send(server, Duels.commands("duel", match));
        Duels.awaitEnd(server, match);
    }

    private static JsonNode verdict(String match) {
        return server.get(Duels.path(match) + "/verify").json(200);
    }

    private static void putOn(String topic, String match, String key, byte[] value) {
        try (Cluster cluster = new Cluster(outside());
                var producer = cluster.producer()) {
            int partition = cluster.partitions(topic).of(match);
            Cluster.await(producer.send(new ProducerRecord<>(topic, partition, key.getBytes(UTF_8), value)));
        }
    }

    private static void set(String topic, String name, String value) {
        try (Cluster cluster = new Cluster(outside())) {
            var change = new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET);
            Cluster.await(cluster.admin()
                    .incrementalAlterConfigs(
                            Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), List.of(change)))
                    .all());
        }
    }

    private static String setting(String topic, String name) {
        try (Cluster cluster = new Cluster(outside())) {
            return cluster.config(topic).get(name).value();
        }
    }

    @Test
    void kafkaIsToldToSyncWhatItAcknowledges() {
        for (String topic : List.of("ledger.commands", "ledger.rules")) {
            assertThat(setting(topic, "flush.messages")).as(topic).isEqualTo("1");
        }
    }

    @Test
    void aFightThroughKafkaEndsOnTheHashOfTheEngineAlone() {
        String match = "eu/1 \"50%\" <b>";
        List<Command> commands = Duels.commands("cheating", match);
        Posting.send(server, commands);

        assertThat(Duels.awaitEnd(server, match)).isEqualTo(Duels.hashOf(commands));
        assertThat(verdict(match).path("outcome").asString()).isEqualTo("intact");
        assertThat(server.get("/v1/matches?player=p-2002").each("match")).contains(match);
        assertThat(server.get("/v1/matches?search=hexed&meta=map=Windmill&status=ended")
                        .each("match"))
                .contains(match);
        String rulesHash =
                server.get(Duels.path(match)).json(200).path("rulesHash").asString();
        assertThat(server.get("/v1/matches?rules-version=" + rulesHash.toUpperCase(Locale.ROOT))
                        .each("match"))
                .contains(match);
        assertThat(server.get("/v1/findings?player=p-2002").each("kind")).contains("out-of-range", "mismatch");
        assertThat(server.get("/metrics").text())
                .contains("ledger_commands_total", "ledger_findings_total{kind=\"mismatch\"} 1", "ledger_lag{")
                .contains("ledger_http_requests_seconds_count{route=\"/v1/commands\",status=\"202\"}");
    }

    @Test
    void aBadLineIsNamedAndNoneIsTaken() {
        String body = Posting.lines(Duels.commands("duel", "half").subList(0, 2)) + "\n{\"match\":\"half\",\"seq\":3}";
        assertThat(server.post("/v1/commands", "application/x-ndjson", body).problem(400))
                .startsWith("body:3:");

        // Had its start been taken, this other one would be rejected as a conflict.
        List<Command> others = Duels.commands("honest", "half");
        Posting.send(server, others);
        assertThat(Duels.awaitEnd(server, "half")).isEqualTo(Duels.hashOf(others));
    }

    @Test
    void aReceiptLeadsToItsOwnRejectsAlone() {
        String start = "[{\"match\":\"lost\",\"seq\":1,\"type\":\"start\",\"rules\":\"%s\"}]";
        server.post("/v1/commands", "application/json", start.formatted("chess"))
                .json(202);
        String receipt = server.post("/v1/commands", "application/json", start.formatted("go"))
                .json(202)
                .path("receipt")
                .asString();
        Posting.awaitDecided(server, receipt);

        assertThat(server.get("/v1/rejects?receipt=" + receipt).each("detail"))
                .singleElement()
                .asString()
                .contains("go");
        assertThat(server.get("/v1/rejects?match=lost").each("seq")).containsExactly("1", "1");
        assertThat(server.get("/v1/matches/lost").problem(404)).contains("lost");
        assertThat(server.get("/v1/receipts/nonsense").problem(400)).contains("not a receipt");
    }

    @Test
    void aMatchShowsTheGapThatItWaitsOnAndAListenerSeesItGoOn() {
        List<Command> commands = Duels.commands("duel", "gappy");
        Posting.send(server, List.of(commands.get(0), commands.get(1), commands.get(3)));
        Duels.awaitStatus(server, "gappy", status -> status.path("gap").asLong(0) == 3);
        assertThat(verdict("gappy").path("ok").asBoolean()).isTrue();

        try (Stream<String> feed = server.lines("/v1/matches/gappy/live")) {
            Posting.send(server, commands);
            assertThat(feed.toList())
                    .anyMatch(line -> line.contains(Duels.hashOf(commands)))
                    .contains("event: end");
        }
        assertThat(server.get("/v1/matches/gappy").json(200).path("gap").isNull())
                .isTrue();
    }

    @Test
    void badRulesAreRefusedWithTheirLine() {
        String rules = "name: x\naggregation: unreal\natributes: {}\n";
        assertThat(server.post("/v1/rules", "application/yaml", rules).problem(400))
                .contains("rules:3:", "attributes");
    }

    @Test
    void verifyNoticesAttributesThatTheEventsDoNotGive() {
        play("inflated");
        Settings settings = outside();
        try (LedgerReader reader = new LedgerReader(settings)) {
            ActorAttributes mage = reader.attributes("inflated").get("mage");
            mage.getAttributes().get(0).setCurrent(9000);
            String topic = settings.topics().attributes();
            putOn(
                    topic,
                    "inflated",
                    "inflated/mage",
                    new TopicCodec<>(settings, topic, ActorAttributes.class, Retries.NONE).write(mage));
        }
        JsonNode fault = verdict("inflated").at("/faults/0");
        assertThat(fault.path("check").asString()).isEqualTo("ledger.attributes");
        assertThat(fault.path("actor").asString()).isEqualTo("mage");
    }

    @Test
    void verifyNoticesThatAnOpenMatchsOnlyActorWasCleared() {
        List<Command> commands = Duels.commands("duel", "cleared").subList(0, 2);
        Posting.send(server, commands);
        Duels.awaitStatus(server, "cleared", status -> status.path("commandSeq").asLong() == 2);
        String actor = commands.get(1).getActor();
        putOn("ledger.attributes", "cleared", "cleared/" + actor, null);

        assertThat(verdict("cleared").at("/faults/0/message").asString())
                .isEqualTo("ledger.attributes lacks " + actor + ".");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void verifyReadsTheEventsTopicItself() {
        play("scribbled");
        putOn("ledger.events", "scribbled", "scribbled", new byte[] {1, 2, 3});
        JsonNode verdict = verdict("scribbled");
        assertThat(verdict.path("ok").asBoolean()).isFalse();
        assertThat(verdict.toString()).contains("ledger.events is no event");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void verifyNoticesAnEventAddedToAnOpenMatch() {
        Posting.send(server, Duels.commands("duel", "padded").subList(0, 3));
        Duels.awaitStatus(server, "padded", status -> status.path("commandSeq").asLong() == 3);
        Settings settings = outside();
        String topic = settings.topics().events();
        try (LedgerReader reader = new LedgerReader(settings);
                Stream<Event> events = reader.events("padded")) {
            Event added = events.reduce((earlier, later) -> later).orElseThrow();
            added.setSeq(added.getSeq() + 1);
            added.setActor("stranger");
            putOn(topic, "padded", "padded", new TopicCodec<>(settings, topic, Event.class, Retries.NONE).write(added));
        }
        Duels.eventually().until(() -> verdict("padded").path("outcome").asString(), "altered"::equals);
    }

    private static Rebuild.Result rebuild() {
        return new Rebuilds(Map.of(), false, false).underData(data, notice -> {});
    }

    @Test
    void aFolderInUseOrATakenPortIsOneLine(@TempDir Path other) {
        assertThatThrownBy(() -> Stack.up(data, 0, 0))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("is in use");
        assertThatThrownBy(() -> rebuild()).hasMessageContaining("is in use");
        assertThatThrownBy(() -> Stack.up(other, stack.url().getPort(), 0)).hasMessageStartingWith("Cannot listen on");
        assertThatThrownBy(() -> Stack.up(other, 0, kafkaPort)).hasMessageStartingWith("Cannot listen on");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void anOpenMatchGoesOnAfterAStopAndARebuildWhichPutsTopicSettingsBack() {
        List<Command> commands = Duels.commands("duel", "interrupted");
        play("counted");
        long counted = Scorebook.check(outside()).get("p-3003").getMatches();
        Posting.send(server, commands.subList(0, 6));
        Duels.awaitStatus(
                server, "interrupted", status -> status.path("commandSeq").asLong() == 6);

        set("ledger.findings", "retention.ms", "86400000");
        set("ledger.commands", "message.timestamp.type", "CreateTime");
        set("ledger.history-store-changelog", "delete.retention.ms", "60000");

        stack.close();
        assertThat(rebuild().counts().openMatches()).isPositive();
        stack = Stack.up(data, 0, kafkaPort);
        server = new Caller(stack.url());

        Posting.send(server, commands.subList(6, commands.size()));
        assertThat(Duels.awaitEnd(server, "interrupted")).isEqualTo(Duels.hashOf(commands));
        assertThat(Scorebook.check(outside()).get("p-3003").getMatches()).isEqualTo(counted + 1);
        assertThat(server.get("/v1/players/p-3003").json(200).path("matches").asLong())
                .isEqualTo(counted + 1);
        assertThat(setting("ledger.findings", "retention.ms")).isEqualTo("-1");
        assertThat(setting("ledger.commands", "message.timestamp.type")).isEqualTo("LogAppendTime");
    }
}
