package effectledger.server;

import static effectledger.testkit.Caller.encoded;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Chain;
import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.file.FightFile;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.JsonNode;

class QuestionsOverHttpTest {
    static final Set<Question> OF_A_DECIDED_MATCH = EnumSet.complementOf(EnumSet.of(Question.CHECKS));
    static final List<String> ODD_IDS = List.of(
            "eu/west/1",
            "a//b/",
            "../../../../x",
            "...",
            "-",
            "50%",
            "%2F",
            "a+b c",
            "\"it's\"",
            "a;b=c",
            "a?b#c",
            "back\\slash",
            "<img src=x onerror=alert(1)>",
            "état-戦",
            "{match}",
            "*");

    private static final MemoryFight DUEL = Arena.fight("duel");
    private static LedgerServer server;
    private static LedgerServer oddServer;
    private static Caller caller;

    @BeforeAll
    static void start() {
        server = LedgerServer.overFights(List.of(DUEL, Arena.fight("cheating", "cheating", "2026-03-02T23:30:00Z")), 0);
        caller = new Caller(server.url());
        oddServer = LedgerServer.overFights(
                Stream.concat(ODD_IDS.stream(), Stream.of(".", ".."))
                        .map(id -> Arena.fight("duel", id, "2026-03-01T12:00:00Z"))
                        .toList(),
                0);
    }

    @AfterAll
    static void stop() {
        server.close();
        oddServer.close();
    }

    private static Parameters needsOf(Question question) {
        return switch (question) {
            case EXPLAIN -> Parameters.none().with("actor", "mage").with("attribute", "Health");
            case WHAT_IF -> Parameters.none().with("without", 11);
            default -> Parameters.none();
        };
    }

    @ParameterizedTest
    @FieldSource("OF_A_DECIDED_MATCH")
    void aServerAnswersWithTheSameLinesAsAFile(Question question) {
        Parameters parameters = needsOf(question);
        String overHttp = caller.with("Accept", "application/x-ndjson")
                .get("/v1/matches/duel/" + question.route() + "?" + parameters.toQuery())
                .text();
        assertThat(overHttp.lines())
                .isNotEmpty()
                .containsExactlyElementsOf(Answers.USUAL
                        .ask(DUEL, question, parameters, null)
                        .map(AnswerJson::text)
                        .toList());
        assertThat(overHttp).doesNotContain("Micros");
    }

    @Test
    void aMatchAtAGlance() {
        JsonNode match = caller.get("/v1/matches/duel").json(200);
        assertThat(match.toString())
                .contains(
                        "\"status\":\"ended\"",
                        "\"startedAt\":\"2026-03-01T12:00:00Z\",\"t\":14,",
                        "\"commandSeq\":12,\"gap\":null,\"highestSeq\":12,\"players\":[\"p-1001\",\"p-3003\"]",
                        "\"deaths\":1,\"findings\":0");
        assertThat(match.path("hash").asString())
                .isEqualTo(Chain.hex(DUEL.all().get(DUEL.all().size() - 1).getHash()));
    }

    @ParameterizedTest
    @CsvSource({"0, terms", "0, command", "1, command", "1, actor"})
    void aForgedFightIsCalledDamagedWhereItIsSummedUp(int position, String lostField) {
        MemoryFight forged = Arena.fight("duel");
        forged.all().get(position).put(lostField, null);

        try (LedgerServer viewer = LedgerServer.overFights(List.of(forged), 0)) {
            assertThat(new Caller(viewer.url()).get("/v1/matches/duel").problem(422))
                    .contains("Run verify");
        }
    }

    @Test
    void stateIsAtTheTimeAskedFor() {
        JsonNode state =
                caller.get("/v1/matches/duel/state?at=4.75&actor=ranger").json(200);
        assertThat(state.path("t").asDouble()).isEqualTo(4.75);
        assertThat(state.path("actors").propertyNames()).containsExactly("ranger");
        assertThat(state.at("/actors/ranger/effects").findValuesAsString("effect"))
                .contains("WindZone");
    }

    @Test
    void eventsPageAndFilter() {
        assertThat(caller.get("/v1/matches/duel/events?after=3&limit=2").each("seq"))
                .containsExactly("4", "5");
        assertThat(caller.get("/v1/matches/duel/events?type=actorspawned,MatchEnded")
                        .each("type"))
                .containsExactly("ActorSpawned", "ActorSpawned", "MatchEnded");
        assertThat(caller.get("/v1/matches/duel/events?from=99").text()).isEqualTo("[]\n");
        assertThat(caller.get("/v1/matches/duel/commands?from-seq=4&to-seq=6").each("seq"))
                .containsExactly("4", "5", "6");
    }

    @ParameterizedTest
    @CsvSource({
        "'', cheating duel",
        "limit=1, cheating",
        "player=p-3003, duel",
        "since=2026-03-02, cheating",
        "until=2026-03-02, cheating duel",
        "until=2026-03-02T23:30, duel",
        "since=2026-03-03T00:15%2B01:00, cheating",
        "rules-version=1.0, cheating duel",
        "rules-version=1.1, ''",
        "search=UEL, duel"
    })
    void matchesAreListedNewestFirst(String query, String expected) {
        assertThat(String.join(" ", caller.get("/v1/matches?" + query).each("match")))
                .isEqualTo(expected);
    }

    @Test
    void aPlayersFindingsAreThoseAboutThatPlayer() {
        assertThat(caller.get("/v1/findings?player=p-2002").each("kind")).contains("out-of-range", "mismatch");
        assertThat(caller.get("/v1/findings?player=p-1001").each("kind")).isEmpty();
        assertThat(caller.get("/v1/findings?match=cheating&limit=1").each("t")).containsExactly("2.1");
        assertThat(caller.get("/v1/findings?match=duel").each("kind")).isEmpty();
    }

    @Test
    void whatIfTakesRulesInTheBody() throws IOException {
        String patch = Files.readString(Checkout.ARENA.resolve("patch.yaml"));
        JsonNode outcome = caller.post("/v1/matches/duel/what-if", "application/yaml", patch)
                .json(200);
        assertThat(outcome.at("/fates/0/change").asString()).isEqualTo("survives");
    }

    @Test
    void rulesComeBackAsAvroThatTheServerReadsAgain() {
        byte[] avro =
                caller.with("Accept", "avro/binary").get("/v1/rules/arena").bytes();
        Caller posting = caller.with("Content-Type", "avro/binary");
        JsonNode same = posting.call("POST", "/v1/matches/duel/what-if", BodyPublishers.ofByteArray(avro))
                .json(200);
        assertThat(same.path("firstDivergence").isNull()).isTrue();
        assertThat(posting.call("POST", "/v1/matches/duel/what-if", BodyPublishers.ofByteArray(avro, 0, 99))
                        .problem(400))
                .contains("not one Rules record");
        assertThat(caller.get("/v1/rules/" + Rulebook.hashOf(Arena.RULES))
                        .json(200)
                        .path("version")
                        .asString())
                .isEqualTo("1.0");
    }

    @Test
    void rulesThatClaimTwoBillionBytesAreRefusedUnread() {
        var claim = BodyPublishers.ofByteArray(HexFormat.of().parseHex("80d0acf30e"));

        assertThat(caller.with("Content-Type", "avro/binary")
                        .call("POST", "/v1/matches/duel/what-if", claim)
                        .problem(400))
                .contains("not one Rules record");
    }

    @Test
    void aDownloadedFightOpens(@TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("duel.fight"),
                caller.get("/v1/matches/duel/fight").bytes());
        try (var events = FightFile.open(file).events(1)) {
            assertThat(events).containsExactlyElementsOf(DUEL.all());
        }
    }

    @ParameterizedTest
    @FieldSource("ODD_IDS")
    void anyTextIsAMatchIdInEveryRoute(String id) {
        Caller odd = new Caller(oddServer.url());
        String match = "/v1/matches/" + encoded(id);
        assertThat(odd.get(match).json(200).path("match").asString()).isEqualTo(id);
        for (Question question : OF_A_DECIDED_MATCH) {
            odd.get(match + "/" + question.route() + "?" + needsOf(question).toQuery())
                    .json(200);
        }
        assertThat(odd.get(match + "/live").text()).contains("event: end");
        assertThat(odd.get(match + "/fight").header("Content-Disposition"))
                .matches("attachment; filename\\*=UTF-8''[\\w%-]+\\.fight");
    }

    @Test
    void theIdsThatNoPathCanHoldGoInTheQuery() {
        for (String id : List.of(".", "..")) {
            JsonNode state = new Caller(oddServer.url())
                    .get("/v1/matches/-/state?match=" + id)
                    .json(200);
            assertThat(state.path("match").asString()).isEqualTo(id);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/matches/nobody/state                 | 404 | There is no match "nobody"
            /v1/matches/duel/state?at=soon           | 400 | "soon" is not a number of seconds
            /v1/matches/duel/state?at=1&at=2         | 400 | at is given 2 times
            /v1/matches/duel/state?at=1&seq=2        | 400 | at or seq, not both
            /v1/matches/duel/state?actor=mag         | 400 | Did you mean "mage"?
            /v1/matches/duel/state?match=cheating    | 400 | put - in its place
            /v1/matches/duel/events?actors=mage      | 400 | Did you mean "actor"?
            /v1/matches/duel/events?limit=-1         | 400 | Give a whole number
            /v1/matches/duel/explain?actor=mage      | 400 | an actor and an attribute
            /v1/matches/duel/report?from=5&to=1      | 400 | ends before it starts
            /v1/matches/duel/verify?expect-hash=abc  | 400 | 64 hexadecimal digits
            /v1/matches/duel/what-if                 | 400 | Say what to change
            /v1/matches/duel/what-if?rules=chess     | 404 | "chess"
            /v1/matches/duel/timeline?pixels=0       | 400 | from 1 to 8000
            /v1/matches/duel/live?after=9999         | 400 | no event 9999
            /v1/matches?since=yesterday              | 400 | Give a date or a time
            /v1/matches/duel/states                  | 404 | /openapi.json
            /v1/matches/%00                          | 400 | cannot be read
            """)
    void aBadQuestionGetsAProblemThatSaysWhy(String target, int status, String detail) {
        assertThat(caller.get(target).problem(status)).contains(detail);
    }

    @Test
    void aWrongMethodIsNotAWrongPath() {
        assertThat(caller.post("/v1/matches", "application/json", "{}").problem(405))
                .contains("POST");
        assertThat(caller.call("HEAD", "/v1/matches/nobody", BodyPublishers.noBody())
                        .status())
                .isEqualTo(405);
    }
}
