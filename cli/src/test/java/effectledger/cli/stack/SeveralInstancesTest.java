package effectledger.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.Posting;
import effectledger.cli.Run;
import effectledger.plumbing.streams.PartitionOwners;
import effectledger.schemas.Command;
import effectledger.testkit.Authority;
import effectledger.testkit.Caller;
import effectledger.teststack.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

/** One instance with every role, one with history alone and one with HTTP alone. They require TLS, and share an archive. */
@Tag("broker")
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SeveralInstancesTest {
    private static final String TOKEN = "one-token-for-every-right";
    private static final String BOUND = "a-token-for-two-matches";
    private static final String PREFIX = TestStack.shared().freshTopics().prefix();

    /** Newest first. */
    private static final List<String> MATCHES =
            IntStream.range(0, 6).mapToObj(number -> "eu/" + number + " 5%").toList();

    @TempDir
    static Path folder;

    private static final List<Stack> stacks = new ArrayList<>();
    private static Authority authority;
    private static Authority.Issued certificate;
    private static Caller whole;
    private static Caller historyOnly;
    private static Caller httpOnly;

    @BeforeAll
    static void start() throws IOException {
        authority = new Authority(folder.resolve("tls"));
        certificate = authority.issue("127.0.0.1");
        whole = serve("processor,history,http");
        historyOnly = serve("history");
        httpOnly = serve("http");
        try (PartitionOwners owners = PartitionOwners.ofMatches(
                Configuration.read(null, environment("http")).settings(null))) {
            Duels.eventually()
                    .ignoreExceptions()
                    .until(() -> MATCHES.stream().map(owners::of).distinct().count() == 2);
        }
        Duels.publish(httpOnly);
        MATCHES.forEach(match -> Posting.send(httpOnly, commands(match)));
        MATCHES.forEach(match -> Duels.awaitEnd(httpOnly, match));
    }

    @AfterAll
    static void stop() {
        stacks.forEach(Stack::close);
    }

    private static Map<String, String> environment(String roles) {
        Map<String, String> environment =
                TestStack.shared().environment(PREFIX, folder.resolve("state" + stacks.size()));
        environment.putAll(Map.of("LEDGER_STANDBY_REPLICAS", "1", "LEDGER_ROLES", roles));
        Stream.of("SEND", "PUBLISH", "READ", "ARCHIVE", "ERASE")
                .forEach(right -> environment.put("LEDGER_TOKENS_" + right, TOKEN));
        Stream.of("SEND", "READ")
                .forEach(right ->
                        environment.put("LEDGER_TOKENS_" + right, TOKEN + "," + BOUND + ":eu/1," + BOUND + ":eu/4"));
        environment.put("LEDGER_TLS_CERTIFICATE", certificate.certificate().toString());
        environment.put("LEDGER_TLS_KEY", certificate.key().toString());
        environment.put("LEDGER_TLS_CA", authority.file().toString());
        environment.put("LEDGER_ARCHIVE_URL", folder.resolve("archive").toString());
        environment.put("LEDGER_ARCHIVE_AFTER", "0s");
        return environment;
    }

    private static Caller serve(String roles) {
        Stack stack = Stack.serve(null, environment(roles));
        stacks.add(stack);
        return new Caller(stack.url()).trusting(authority).with("Authorization", "Bearer " + TOKEN);
    }

    private static List<Command> commands(String match) {
        List<Command> commands = Duels.commands("cheating", match);
        commands.get(0).setStartedAt(1_800_000_000_000L - MATCHES.indexOf(match));
        commands.stream()
                .filter(command -> command.getPlayer() != null)
                .forEach(spawn -> spawn.setSalt("the salt of " + match + " " + spawn.getSeq()));
        return commands;
    }

    @Test
    @Order(1)
    void oneRequestHasEveryInstanceArchiveItsOwnMatches() {
        Caller.Reply run = Duels.eventually()
                .until(() -> httpOnly.post("/v1/archive", "application/json", ""), reply -> reply.status() != 503);

        assertThat(run.json(200).path("failureCount").asInt()).isZero();
        assertThat(httpOnly.get("/v1/matches").each("archived"))
                .hasSameSizeAs(MATCHES)
                .containsOnly("whole");
    }

    @Test
    void everyInstanceAnswersForEveryMatch() {
        for (Caller instance : List.of(whole, historyOnly, httpOnly)) {
            for (String match : MATCHES) {
                String hash = Duels.hashOf(commands(match));
                assertThat(Duels.awaitEnd(instance, match)).isEqualTo(hash);
                assertThat(instance.get(Duels.path(match) + "/events").each("hash"))
                        .endsWith(hash);
            }
        }
    }

    @Test
    void bodiesFeedsAndProblemsPassThroughAnInstanceThatHoldsNothing() {
        String match = Duels.path(MATCHES.get(0));
        assertThat(httpOnly.post(match + "/what-if", "application/yaml", Duels.rules("patch.yaml"))
                        .json(200)
                        .path("firstDivergence")
                        .isObject())
                .isTrue();
        assertThat(httpOnly.with("Last-Event-ID", "5").lines(match + "/live"))
                .contains("id: 6", "event: end")
                .doesNotContain("id: 5");
        assertThat(httpOnly.get(match + "/verify").json(200).path("outcome").asString())
                .isEqualTo("intact");
        assertThat(httpOnly.get(match + "/fight").header("Content-Disposition")).endsWith(".fight");
        assertThat(httpOnly.get(match + "/state?at=soon").problem(400)).contains("soon");
        assertThat(httpOnly.get("/v1/matches/nobody").problem(404)).contains("nobody");
    }

    @Test
    void listingsAreGatheredFromAllInOneOrder() {
        for (Caller instance : List.of(whole, httpOnly)) {
            assertThat(instance.get("/v1/matches").each("match")).isEqualTo(MATCHES);
            assertThat(instance.get("/v1/matches?limit=3").each("match")).isEqualTo(MATCHES.subList(0, 3));
            assertThat(instance.get("/v1/findings?player=p-2002").each("match").stream()
                            .distinct())
                    .isEqualTo(MATCHES);
            for (String match : MATCHES) {
                assertThat(instance.get("/v1/findings?match=" + Caller.encoded(match))
                                .each("match"))
                        .containsOnly(match);
            }
        }
    }

    @Test
    void aPlayersPageIsGatheredFromAll() {
        for (Caller instance : List.of(whole, httpOnly)) {
            Duels.eventually().untilAsserted(() -> {
                JsonNode page = instance.get("/v1/players/p-2002?limit=4").json(200);
                assertThat(page.path("matches").asInt()).isEqualTo(MATCHES.size());
                assertThat(page.path("recentMatches").findValuesAsString("match"))
                        .isEqualTo(MATCHES.subList(0, 4));
                assertThat(page.path("recentMatches").findValuesAsString("kills"))
                        .containsOnly("1");
                assertThat(page.path("recentFindings").findValuesAsString("match"))
                        .startsWith(MATCHES.get(0));
            });
        }
    }

    @Test
    void suspectsAreTheSameFromTheTotalsAndFromTheResultsOfAll() {
        for (Caller instance : List.of(whole, httpOnly)) {
            Duels.eventually().untilAsserted(() -> {
                JsonNode ranking = instance.get("/v1/suspects").json(200);
                assertThat(ranking.findValuesAsString("player")).containsExactly("p-2002", "p-1001");
                assertThat(ranking.findValuesAsString("played")).containsOnly(Integer.toString(MATCHES.size()));
                assertThat(ranking.toString()).contains("early-expiry of FireballCooldown on them: 6 in their favour");
                assertThat(instance.get("/v1/suspects?meta=map=Windmill").json(200))
                        .isEqualTo(ranking);
            });
        }
    }

    @Test
    void aBoundTokenSeesItsOwnMatchesOnEveryInstance() {
        List<String> own = List.of(MATCHES.get(1), MATCHES.get(4));
        for (Caller instance : List.of(whole, httpOnly)) {
            Caller bound = instance.with("Authorization", "Bearer " + BOUND);
            assertThat(bound.get("/v1/matches?limit=2").each("match")).isEqualTo(own);
            assertThat(bound.get("/v1/findings").each("match")).hasSameElementsAs(own);
            assertThat(bound.get(Duels.path(MATCHES.get(0))).status()).isEqualTo(403);
            Duels.eventually().untilAsserted(() -> {
                JsonNode page = bound.get("/v1/players/p-2002").json(200);
                assertThat(page.path("matches").asInt()).isEqualTo(2);
                assertThat(page.findValuesAsString("match")).hasSameElementsAs(own);
                assertThat(bound.get("/v1/suspects").json(200).findValuesAsString("played"))
                        .containsOnly("2");
            });
        }
    }

    @Test
    void theCommandLineDownloadsThroughAnotherInstanceOnceItTrustsTheCa() {
        String url = httpOnly.server().toString();
        Path file = folder.resolve("downloaded.fight");
        Map<String, String> environment = Map.of("LEDGER_TOKEN", BOUND, "LEDGER_URL", url);
        Run.with(environment, "export", MATCHES.get(1), "--out", file, "--ca", authority.file())
                .exits(0);
        Run.with(Map.of(), "verify", file, "--expect-hash", Duels.hashOf(commands(MATCHES.get(1))))
                .exits(0);

        assertThat(Run.with(environment, "matches").exits(3).err()).contains("not from a CA", "--ca");
        assertThat(Run.with(environment, "matches", "--url", url.replace("https", "http"))
                        .exits(2)
                        .err())
                .contains("requires TLS");
        assertThat(Run.with(environment, "matches", "--ca", certificate.key())
                        .exits(2)
                        .err())
                .contains(certificate.key().toString(), "BEGIN CERTIFICATE");
    }

    @Test
    @Order(Integer.MAX_VALUE - 2)
    void oneRequestErasesAPlayerOnEveryInstance() {
        String body = "{\"player\":\"p-1001\"}";
        new Caller(stacks.get(2).url())
                .trusting(authority)
                .with("Authorization", "Bearer " + BOUND)
                .post("/v1/erasures", "application/json", body)
                .problem(403);

        Caller.Reply erased = Duels.eventually()
                .until(() -> httpOnly.post("/v1/erasures", "application/json", body), reply -> reply.status() != 503);

        assertThat(erased.json(200).path("complete").asBoolean()).isTrue();
        httpOnly.get("/v1/players/p-1001").problem(404);
        assertThat(httpOnly.get("/v1/matches").each("erased"))
                .hasSameSizeAs(MATCHES)
                .containsOnly("true");
    }

    @Test
    void anInstanceWithoutTheHttpRoleTakesNoCommands() {
        assertThat(historyOnly.post("/v1/commands", "application/json", "[]").status())
                .isEqualTo(404);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theCommandLineSendsOnlyTheMatchesOfItsToken() throws IOException {
        Map<String, String> environment = Map.of(
                "LEDGER_TOKEN",
                BOUND,
                "LEDGER_URL",
                httpOnly.server().toString(),
                "LEDGER_CA",
                authority.file().toString());
        List<Command> own = Duels.commands("duel", "eu/10");
        Path file = Files.writeString(
                folder.resolve("game.jsonl"),
                Posting.lines(own) + "\n" + Posting.lines(Duels.commands("duel", "us/10")));
        assertThat(Run.with(environment, "send", file).exits(2).err()).contains("\"eu/1\" or \"eu/4\"", "us/10");
        assertThat(whole.get(Duels.path("eu/10")).status()).isIn(404, 503);

        Files.writeString(file, Posting.lines(own));
        assertThat(Run.with(environment, "send", file, "--json").exits(0).out()).contains(Duels.hashOf(own));
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void whileMatchesMoveAListingIsWholeOrAsksForARetry() {
        stacks.get(1).close();
        Duels.eventually().until(() -> {
            Caller.Reply listing = httpOnly.get("/v1/matches");
            if (listing.status() == 503) {
                assertThat(listing.header("Retry-After")).isNotEmpty();
                return false;
            }
            assertThat(listing.each("match")).isEqualTo(MATCHES);
            return true;
        });
    }
}
