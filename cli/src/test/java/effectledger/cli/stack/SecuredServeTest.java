package effectledger.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.cli.Ledger;
import effectledger.cli.Posting;
import effectledger.cli.terminal.Failure;
import effectledger.client.CommandProducer;
import effectledger.client.LiveAttributes;
import effectledger.client.MatchProducer;
import effectledger.embedded.Loopback;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.monitoring.HangingTransactions;
import effectledger.plumbing.settings.Settings;
import effectledger.projections.Projections;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Caller;
import effectledger.testkit.ChildJvm;
import effectledger.teststack.DocumentedAcls;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code ledger serve} as a process of its own, against a broker with SASL, TLS and the ACLs in the manual. */
@Tag("broker")
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SecuredServeTest {
    private static final List<String> RIGHTS = List.of("send", "publish", "read", "archive", "erase");
    private static final Topics TOPICS = Topics.DEFAULT;
    private static final List<String> LIVE = List.of(
            TOPICS.attributes(),
            TOPICS.matches(),
            TOPICS.signals(),
            TOPICS.findings(),
            TOPICS.results(),
            TOPICS.players());
    private static final String WRONG_TOKEN = "a-token-that-nobody-issued";

    @TempDir
    static Path folder;

    private static SecuredCluster cluster;
    private static Process ledger;
    private static Caller nobody;

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        cluster = new SecuredCluster(folder);
        int port = Loopback.freePort();
        ProcessBuilder serve = ChildJvm.running(
                        Ledger.class,
                        ChildJvm.logging("info"),
                        "serve",
                        "--config",
                        config("ledger", SecuredCluster.KAFKA_PASSWORD, port).toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("serve.log").toFile());

        RIGHTS.forEach(
                right -> serve.environment().put("LEDGER_TOKENS_" + right.toUpperCase(Locale.ROOT), token(right)));
        ledger = serve.start();
        nobody = new Caller(URI.create("http://127.0.0.1:" + port));
        Duels.eventually()
                .ignoreExceptions()
                .until(() -> !ledger.isAlive() || nobody.get("/health/ready").status() == 200);
        assertThat(ledger.isAlive()).as(log()).isTrue();
        Duels.publish(holding("publish"));
    }

    @AfterAll
    static void stop() throws InterruptedException {
        ledger.destroyForcibly().waitFor();
        cluster.close();
    }

    private static Path config(String user, String kafkaPassword, int port) throws IOException {
        String own = "topic.partitions=1\nkafka.repartition.purge.interval.ms=100\nhttp.port=%d\nstate.dir=%s\n"
                .formatted(port, folder.resolve("state"));
        return Files.writeString(folder.resolve(port + ".properties"), cluster.settings(user, kafkaPassword) + own);
    }

    private static String log() throws IOException {
        return Files.readString(folder.resolve("serve.log"));
    }

    private static String token(String right) {
        return "secret-token-to-" + right;
    }

    private static Caller holding(String right) {
        return nobody.with("Authorization", "Bearer " + token(right));
    }

    private static void play(String match) {
        List<Command> commands = Duels.commands("duel", match);
        Posting.send(holding("send"), commands);
        assertThat(Duels.awaitEnd(holding("read"), match)).isEqualTo(Duels.hashOf(commands));
    }

    @Test
    void aFightGoesThroughAndVerifies() {
        play("duel");
        assertThat(holding("read")
                        .get("/v1/matches/duel/verify")
                        .json(200)
                        .path("outcome")
                        .asString())
                .isEqualTo("intact");
    }

    /** The description lists exactly the routes, with their rights: a test of the server holds it to that. */
    @TestFactory
    Stream<DynamicTest> everyRouteNeedsItsRightAndNoOther() {
        JsonNode api = nobody.get("/openapi.json").json(200);
        return api.path("paths").propertyStream().flatMap(path -> Stream.of("get", "post")
                .filter(path.getValue()::has)
                .map(method -> DynamicTest.dynamicTest(method + " " + path.getKey(), () -> {
                    JsonNode operation = path.getValue().path(method);
                    String right = (operation.has("security") ? operation : api)
                            .at("/security/0/token/0")
                            .asString("");
                    check(method.toUpperCase(Locale.ROOT), path.getKey().replaceAll("\\{\\w+}", "x"), right);
                })));
    }

    private static void check(String method, String path, String right) {
        if (right.isEmpty()) {
            assertThat(path).isIn("/health/live", "/health/ready", "/openapi.json", "/v1/server");
            assertThat(call(nobody, method, path).status()).isNotIn(401, 403);
            return;
        }
        assertThat(call(nobody, method, path).problem(401)).contains(right);
        assertThat(call(nobody, method, path).header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(call(nobody.with("Authorization", "Bearer " + WRONG_TOKEN), method, path)
                        .problem(401))
                .doesNotContain(WRONG_TOKEN);
        for (String held : RIGHTS) {
            int status = call(holding(held), method, path).status();
            assertThat(status)
                    .as("holding " + held)
                    .isIn(held.equals(right) ? List.of(200, 202, 400, 404, 409) : List.of(403));
        }
    }

    private static Caller.Reply call(Caller caller, String method, String path) {
        return caller.with("Content-Type", "application/json").call(method, path, BodyPublishers.noBody());
    }

    private static KafkaUser as(String user) {
        return new KafkaUser(cluster.client(user));
    }

    @Test
    @Order(1)
    void aGameSendsAndALiveServiceFollows() {
        try (CommandProducer game = new CommandProducer(cluster.client("game"), TOPICS, (command, cause) -> {});
                LiveAttributes view = new LiveAttributes(cluster.client("service"), TOPICS)) {
            MatchProducer match = game.start("direct", "arena", () -> 0);
            match.send(CommandProducer.command(CommandType.spawn).setActor("orc"))
                    .join();
            Duels.eventually().until(() -> view.actor("direct", "orc").isPresent());
            match.end().join();
        }
        Posting.send(holding("send"), Duels.commands("cheating", "cheating"));
        as("service").with("group.id", "hud").readEach(LIVE);
    }

    @Test
    @Order(2)
    void aGameAndALiveServiceMayDoNothingElse() {
        for (String topic : TOPICS.all()) {
            assertThatThrownBy(() -> as("service").write(topic)).hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() -> as("game").readEach(List.of(topic)))
                    .isInstanceOf(TopicAuthorizationException.class);
            if (!topic.equals(TOPICS.commands())) {
                assertThatThrownBy(() -> as("game").write(topic)).hasCauseInstanceOf(TopicAuthorizationException.class);
            }
            if (!LIVE.contains(topic)) {
                assertThatThrownBy(() -> as("service").readEach(List.of(topic)))
                        .isInstanceOf(TopicAuthorizationException.class);
            }
        }
        assertThatThrownBy(
                        () -> as("service").with("group.id", "ledger.history").readEach(LIVE))
                .isInstanceOf(GroupAuthorizationException.class);
    }

    @Test
    @Order(3)
    void theSummedRecordsAreDroppedOnceThatIsAllowed() {
        String summed = "ledger.totals-by-player-repartition";
        assertThat(as("ledger").firstOffset(summed)).isZero();
        cluster.grant(DocumentedAcls.optional().filter(row -> row.names().contains(summed)));
        play("summed");
        Duels.eventually().until(() -> as("ledger").firstOffset(summed) > 0);
    }

    @Test
    @Order(4)
    void aTransactionOnTheGroupsOffsetsIsSeenOnceThatIsAllowed() throws IOException {
        Settings settings = Configuration.read(config("ledger", SecuredCluster.KAFKA_PASSWORD, 0), Map.of())
                .settings(null);
        Clock later = Clock.offset(Clock.systemUTC(), Duration.ofHours(1));
        try (Cluster kafka = new Cluster(settings);
                var stranger = as(SecuredCluster.OPERATOR)
                        .with("transactional.id", "stranger")
                        .producer()) {
            Supplier<List<String>> hangingIn = () -> new HangingTransactions(settings, Projections.ALL, kafka, later)
                    .find().orElseThrow().stream()
                            .map(hanging -> hanging.partition().topic())
                            .toList();
            stranger.initTransactions();
            stranger.beginTransaction();
            stranger.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(TOPICS.rules(), 0), new OffsetAndMetadata(0)),
                    as("ledger").outsideOf(settings.historyId()));
            assertThat(hangingIn.get()).doesNotContain("__consumer_offsets");
            cluster.grant(DocumentedAcls.optional().filter(row -> row.names().contains("__consumer_offsets")));
            assertThat(hangingIn.get()).contains("__consumer_offsets");
            stranger.abortTransaction();
        }
    }

    @Test
    void aWrongPasswordIsOneLineThatDoesNotShowIt() throws IOException {
        Path config = config("ledger", "mistyped-password", 0);
        assertThatThrownBy(() -> Stack.serve(config, Map.of()))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.status()).isEqualTo(Failure.BAD_INPUT))
                .hasMessageContaining("Authentication failed")
                .hasMessageNotContaining("mistyped-password");
    }

    @Test
    @Order(Integer.MAX_VALUE - 3)
    void whileKafkaIsAwayItAsksForARetryAndThenGoesOn() {
        cluster.stopBroker();
        Duels.eventually().until(() -> nobody.get("/health/ready").text().contains("Waiting for Kafka"));
        Caller.Reply refused = holding("send")
                .post("/v1/commands", "application/json", Posting.lines(Duels.commands("duel", "later")));
        assertThat(refused.problem(503)).contains("Kafka");
        assertThat(refused.header("Retry-After")).isNotEmpty();
        assertThat(call(nobody, "HEAD", "/health/ready").status()).isEqualTo(503);
        assertThat(nobody.get("/health/live").status()).isEqualTo(200);

        cluster.startBroker();
        Duels.awaitReady(nobody);
        play("later");
    }

    @Test
    @Order(Integer.MAX_VALUE - 2)
    void itStopsOnASignalWithNoSecretInItsLog() throws IOException, InterruptedException {
        ledger.destroy();
        ledger.waitFor();
        assertThat(log())
                .contains("sasl.jaas.config = [hidden]", "to NOT_RUNNING")
                .doesNotContain(SecuredCluster.KAFKA_PASSWORD, SecuredCluster.STORE_PASSWORD)
                .doesNotContain(SecuredCluster.REGISTRY_PASSWORD, token(""), WRONG_TOKEN);
    }

    private static Map<String, String> trimming() {
        return Map.of(
                "LEDGER_ARCHIVE_URL", folder.resolve("archive").toString(),
                "LEDGER_ARCHIVE_AFTER", "0s",
                "LEDGER_RETAIN_KAFKA", "0s");
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void itTrimsOnceThatIsAllowed() throws Exception {
        as("game").write(TOPICS.commands());
        cluster.grant(DocumentedAcls.optional().filter(row -> row.operations().contains(AclOperation.ALTER_CONFIGS)));
        List<DocumentedAcls.Row> deletes = DocumentedAcls.optional()
                .filter(row -> row.names().contains(TOPICS.events()))
                .toList();
        Path config = config("ledger", SecuredCluster.KAFKA_PASSWORD, 0);
        try (Stack stack = Stack.serve(config, trimming());
                Cluster kafka = new Cluster(Configuration.read(config, Map.of()).settings(null))) {
            Duels.eventually().until(() -> kafka.config(TOPICS.attributes())
                    .get("segment.ms")
                    .value()
                    .equals("2000"));
            assertThat(as("ledger").firstOffset(TOPICS.events())).isZero();

            cluster.grant(deletes.stream());
            for (String topic : deletes.get(0).names()) {
                Duels.eventually().alias(topic).until(() -> as("ledger").firstOffset(topic) > 0);
            }
            assertThat(new Caller(stack.url())
                            .get("/v1/matches/cheating/verify")
                            .json(200)
                            .path("outcome")
                            .asString())
                    .isEqualTo("intact");
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aRebuildNeedsItsOwnPrincipal() throws IOException {
        Rebuilds rebuilds = new Rebuilds(trimming(), false, false);
        Path asLedger = config("ledger", SecuredCluster.KAFKA_PASSWORD, 0);
        assertThatThrownBy(() -> rebuilds.configured(asLedger)).hasMessageContaining("DELETE");
        assertThat(rebuilds.configured(config("rebuild", SecuredCluster.KAFKA_PASSWORD, 0))
                        .counts()
                        .matches())
                .isGreaterThanOrEqualTo(4);
    }
}
