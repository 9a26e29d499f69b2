package effectledger.server;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.Fight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.schemas.Command;
import effectledger.schemas.Origin;
import effectledger.schemas.Reject;
import effectledger.schemas.Rules;
import effectledger.server.access.Origins;
import effectledger.server.access.Right;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Peers;
import effectledger.server.backend.Receipt;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** To a token that is bound to "eu/", a ledger with other matches must look like one that never had any. */
class BoundTokensTest {
    private static final String EU = "token-for-european-matches";
    private static final String TWO = "token-for-two-prefixes";
    private static final String ALL = "token-for-every-match";
    private static final List<String> TOKENS = List.of(ALL, EU + ":eu/", TWO + ":eu/2", TWO + " : us/");
    private static final String RECEIPT = "0_0.0-9";

    /** Both regions have the same players. The foreign matches are newer, and so would fill a short page. */
    private static final Fight EU_1 = Arena.fight("cheating", "eu/1", "2026-03-01T12:00:00Z");

    private static final Fight EU_2 = Arena.fight("cheating", "eu/2", "2026-03-02T12:00:00Z");
    private static final Fight US_1 = Arena.fight("cheating", "us/1", "2026-03-03T12:00:00Z");
    private static final Fight LOOKALIKE = Arena.fight("cheating", "EU/eu/1", "2026-03-04T12:00:00Z");

    private static final List<LedgerServer> servers = new ArrayList<>();
    private static final Input input = new Input("us/1", null, "eu/1", "eu/2");
    private static Caller shared;
    private static Caller alone;

    private record Input(List<Command> sent, List<Reject> rejects) implements LedgerInput {
        @Override
        public Optional<Instant> rejectsKeptSince(IntPredicate partitions) {
            return Optional.empty();
        }

        Input(String... rejected) {
            this(
                    new CopyOnWriteArrayList<>(),
                    Stream.of(rejected)
                            .map(match -> Reject.newBuilder()
                                    .setMatch(match)
                                    .setReason("unknown-match")
                                    .setDetail("")
                                    .setTopic("commands")
                                    .setOrigin(new Origin())
                                    .build())
                            .toList());
        }

        @Override
        public String publish(Rules rules) {
            throw new AssertionError("No token here may publish.");
        }

        @Override
        public Receipt send(List<Command> commands) {
            commands.forEach(sent::add);
            return Receipt.parse(RECEIPT);
        }

        @Override
        public long undecided(Receipt receipt) {
            return 0;
        }

        @Override
        public Stream<Reject> rejectsSince(Instant since, IntPredicate partitions) {
            return rejects.stream();
        }
    }

    @BeforeAll
    static void serve() {
        shared = serve(TOKENS, input, Peers.NONE, EU_1, EU_2, US_1, LOOKALIKE);
        alone = serve(TOKENS, new Input("eu/1", "eu/2"), Peers.NONE, EU_1, EU_2);
    }

    @AfterAll
    static void stop() {
        servers.forEach(LedgerServer::close);
    }

    /** The description lists exactly the routes, so one that is added later is asked here too. */
    @TestFactory
    Stream<DynamicTest> everyRouteAnswersAsIfThereWereNoOtherMatchesOrRefuses() {
        return shared.get("/openapi.json")
                .json(200)
                .path("paths")
                .propertyStream()
                .flatMap(path -> Stream.of("get", "post")
                        .filter(path.getValue()::has)
                        .map(method -> DynamicTest.dynamicTest(method + " " + path.getKey(), () -> {
                            String route = path.getKey()
                                    .replace("{player}", "p-2002")
                                    .replace("{receipt}", RECEIPT)
                                    .replace("{rules}", "arena");
                            checkOwn(method, route);
                            checkForeign(method, route);
                        })));
    }

    private static void checkOwn(String method, String route) {
        String question = route.endsWith("/explain")
                ? "?seq=48"
                : route.endsWith("/what-if") ? "?without=5" : route.endsWith("/live") ? "?after=0" : "";
        String target = route.replace("{match}", "eu%2F1") + question;
        Caller.Reply reply = ask(holding(EU, shared), method, target);
        if (reply.status() == 403) {
            assertThat(reply.problem(403)).containsAnyOf("needs a token with no prefix", "does not have the right");
        } else {
            assertThat(said(reply)).isEqualTo(said(ask(holding(ALL, alone), method, target)));
        }
    }

    private static void checkForeign(String method, String route) {
        for (String target :
                List.of(route.replace("{match}", "us%2F1"), route.replace("{match}", "-") + "?match=us%2F1")) {
            Caller.Reply reply = ask(holding(EU, shared), method, target);
            assertThat(said(reply)).isEqualTo(said(ask(holding(EU, alone), method, target)));
            if (route.contains("{match}")) {
                assertThat(reply.status()).isEqualTo(403);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/v1/matches?limit=1",
                "/v1/matches?player=p-2002&search=1",
                "/v1/findings?limit=2",
                "/v1/findings?match=eu%2F1&after=5&limit=2",
                "/v1/rejects?limit=1",
                "/v1/suspects?limit=1",
                "/v1/players/p-2002?limit=1",
                "/v1/players/p-2002?until=2026-03-01",
                "/v1/receipts/" + RECEIPT,
                "/v1/rules/arena",
                "/v1/matches/eu%2F1/state"
            })
    void itsOwnAreAnsweredInFullPages(String target) {
        JsonNode answer = holding(EU, shared).get(target).json(200);
        assertThat(answer)
                .isNotEmpty()
                .isEqualTo(holding(ALL, alone).get(target).json(200));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/v1/matches?limit=1", "/v1/findings", "/v1/suspects", "/v1/players/p-2002"})
    void theOtherInstancesKeepToItToo(String target) {
        Caller front = serve(TOKENS, input, withPeer(serve(TOKENS, input, Peers.NONE, EU_1, US_1)), EU_2, LOOKALIKE);
        assertThat(holding(EU, front).get(target).json(200))
                .isEqualTo(holding(ALL, alone).get(target).json(200));
    }

    @Test
    void anInstanceThatBindsTheTokenOtherwiseIsNotBelieved() {
        Caller front = serve(TOKENS, input, withPeer(serve(List.of(EU, ALL + ":us/"), input, Peers.NONE, US_1)), EU_2);
        for (String token : List.of(EU, ALL)) {
            assertThat(holding(token, front).get("/v1/matches").problem(503)).contains("same tokens");
        }
    }

    @Test
    void aTokenThatIsListedTwiceCoversBothPrefixes() {
        assertThat(holding(TWO, shared).get("/v1/matches").each("match")).containsExactly("us/1", "eu/2");
    }

    @Test
    void theMetricsAreOfTheWholeLedger() {
        assertThat(holding(EU, shared).get("/metrics").problem(403)).contains("\"eu/\"", "no prefix");
    }

    @Test
    void aBatchWithOneForeignCommandIsNotTakenAtAll() {
        String own = "{\"match\":\"eu/9\",\"seq\":2,\"type\":\"advance\"}";
        String foreign = own.replace("eu/", "us/");
        Caller game = holding(EU, shared);
        assertThat(game.post("/v1/commands", "application/x-ndjson", own + "\n" + foreign)
                        .problem(403))
                .contains("\"eu/\"", "Nothing was sent", "\"us/9\"");
        assertThat(game.post("/v1/commands", "application/json", "[" + own + "," + foreign + "]")
                        .status())
                .isEqualTo(403);
        assertThat(input.sent()).isEmpty();

        game.post("/v1/commands", "application/x-ndjson", own).json(202);
        assertThat(input.sent()).extracting(Command::getMatch).containsExactly("eu/9");
    }

    private static Caller.Reply ask(Caller caller, String method, String target) {
        return method.equals("get")
                ? caller.get(target)
                : caller.post(target, "application/yaml", Checkout.text("examples/arena/patch.yaml"));
    }

    private static String said(Caller.Reply reply) {
        return reply.status() + " " + reply.text();
    }

    private static Caller holding(String token, Caller server) {
        return server.with("Authorization", "Bearer " + token);
    }

    private static Peers withPeer(Caller peer) {
        return new OnePeer(peer.server().getAuthority(), true);
    }

    private static Caller serve(List<String> tokens, LedgerInput input, Peers peers, Fight... fights) {
        Listener listener = new Listener(
                InetAddress.getLoopbackAddress(),
                0,
                new Tokens(Map.of(Right.SEND, tokens, Right.READ, tokens)),
                Origins.NONE,
                Listener.USUAL_IDLE_TIMEOUT,
                Quotas.USUAL);
        LedgerServer server = LedgerServer.bind(listener)
                .serve(new Backend(
                        Backend.Scope.ALL,
                        new FileCatalogue(List.of(fights)),
                        input,
                        peers,
                        List::of,
                        new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                        null,
                        null));
        servers.add(server);
        return new Caller(server.url());
    }
}
