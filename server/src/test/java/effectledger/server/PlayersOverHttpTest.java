package effectledger.server;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.testkit.Caller;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PlayersOverHttpTest {
    /** Zoë's wolf kills Bo, who comes back, kills the wolf and a boar, and heals. Zoë then falls to her death. */
    private static final String HUNT = """
            {"type":"start","authority":"game","startedAt":"2026-03-05T10:00:00Z","meta":{"name":"Grand Final","map":"Docks"}}
            {"type":"spawn","actor":"z","player":"eu/zoë","attributes":{"Health":100},"meta":{"name":"Zoë","team":"red"}}
            {"type":"spawn","actor":"wolf","attributes":{"Health":30},"meta":{"name":"Fang","owner":"z"}}
            {"type":"spawn","actor":"b1","player":"..","attributes":{"Health":40},"meta":{"name":"Bo","team":"blue"}}
            {"type":"spawn","actor":"boar","attributes":{"Health":5}}
            {"t":1,"type":"apply","effect":"Bite","source":"wolf","target":"b1","changes":[{"attribute":"Health","base":0}]}
            {"t":2,"type":"despawn","actor":"b1"}
            {"t":2,"type":"spawn","actor":"b2","player":"..","attributes":{"Health":20}}
            {"t":3,"type":"apply","effect":"Shot","source":"b2","target":"wolf","changes":[{"attribute":"Health","base":0}]}
            {"t":4,"type":"apply","effect":"Shot","source":"b2","target":"boar","changes":[{"attribute":"Health","base":0}]}
            {"t":5,"type":"apply","effect":"Mend","source":"b2","target":"b2","changes":[{"attribute":"Health","base":32.5}]}
            {"t":6,"type":"apply","effect":"Fall","target":"z","changes":[{"attribute":"Health","base":0}]}
            {"t":7,"type":"end","meta":{"winner":"blue"}}
            """;

    private static final String LOBBY = """
            {"type":"start","authority":"game","startedAt":"2026-03-06T10:00:00Z","meta":{"map":"Docks","title":"Warm-up"}}
            {"type":"spawn","actor":"z","player":"eu/zoë","attributes":{"Health":100}}
            {"type":"spawn","actor":"n","player":"new","attributes":{"Health":100},"meta":{"name":"Nim","team":"red"}}
            """;

    private static LedgerServer server;
    private static Caller caller;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = LedgerServer.overFights(
                List.of(
                        recorded(Files.writeString(folder.resolve("hunt.jsonl"), HUNT), "hunt"),
                        recorded(Files.writeString(folder.resolve("lobby.jsonl"), LOBBY), "lobby"),
                        Arena.fight("duel"),
                        Arena.fight("cheating", "cheating", "2026-03-02T23:30:00Z")),
                0);
        caller = new Caller(server.url());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static MemoryFight recorded(Path file, String match) {
        List<Command> commands = CommandReader.readAll(file, match);
        return new MemoryFight(
                Rulebook.EMPTY.model(),
                Played.of(Rulebook.EMPTY.model(), commands).events());
    }

    private static JsonNode page(String target) {
        return caller.get("/v1/players/" + target).json(200);
    }

    @Test
    void aPetsDeedsAreItsOwnersAndItsDeathIsNot() {
        assertThat(page(Caller.encoded("eu/zoë")).toString()).startsWith("""
                        {"player":"eu/zoë","name":"Zoë","team":"red","matches":1,"played":7,\
                        "kills":1,"playerKills":1,"deaths":1,"damage":40,"healing":0,"findings":0,""");
    }

    @Test
    void allOfAPlayersActorsCountUnderTheNameThatWasLastGiven() {
        assertThat(page("-?player=..").toString()).startsWith("""
                        {"player":"..","name":"Bo","team":"blue","matches":1,"played":7,\
                        "kills":2,"playerKills":0,"deaths":1,"damage":35,"healing":12.5,""");
    }

    @Test
    void anOpenMatchIsListedWithItsFiguresUnknown() {
        JsonNode page = page("new");
        assertThat(page.toString()).contains("\"name\":\"Nim\",\"team\":\"red\",\"matches\":0,");
        assertThat(page.at("/recentMatches/0").toString())
                .contains("\"match\":\"lobby\",\"status\":\"open\"", "\"kills\":null");
    }

    @Test
    void theFindingsOnAPageAreAboutThatPlayerAndNotTheirVictim() {
        int ofMatch = caller.get("/v1/findings?suspect=p-2002").each("seq").size();
        JsonNode cheater = page("p-2002");
        assertThat(cheater.path("findings").asInt()).isPositive().isEqualTo(ofMatch);
        assertThat(cheater.at("/recentMatches/0/findings").asInt()).isEqualTo(ofMatch);
        assertThat(cheater.path("recentFindings")).hasSize(ofMatch);

        JsonNode victim = page("p-1001");
        assertThat(victim.findValuesAsString("findings")).containsExactly("0", "0", "0");
        assertThat(victim.path("recentFindings")).isEmpty();
        assertThat(caller.get("/v1/matches?player=p-1001").each("playerFindings"))
                .containsExactly("0", "0");
        assertThat(caller.get("/v1/matches?player=p-2002").each("playerFindings"))
                .containsExactly("" + ofMatch);
    }

    @Test
    void aListThatIsCutSaysSoAndGoesOnWithUntil() {
        JsonNode first = page("p-1001?limit=1");
        assertThat(first.findValuesAsString("match")).containsExactly("cheating");
        assertThat(first.path("moreMatches").asBoolean()).isTrue();

        JsonNode rest = page(
                "p-1001?limit=1&until=" + first.at("/recentMatches/0/startedAt").asString());
        assertThat(rest.findValuesAsString("match")).containsExactly("duel");
        assertThat(rest.path("moreMatches").asBoolean()).isFalse();
        assertThat(rest.path("matches").asInt()).isEqualTo(2);
        assertThat(page("p-2002?limit=1").path("moreFindings").asBoolean()).isTrue();
    }

    @Test
    void aMatchCarriesItsTitleMapTeamsAndTheMetaOfItsEnd() {
        assertThat(caller.get("/v1/matches/hunt").text()).contains("""
                        "endMeta":{"winner":"blue"},"name":"Grand Final","map":"Docks","teams":{"..":"blue","eu/zoë":"red"}""");
    }

    @ParameterizedTest
    @CsvSource({
        "status=open, lobby",
        "status=Ended&meta=map=Docks, hunt",
        "meta=map=Windmill, cheating duel",
        "meta=map=Docks&meta=winner=blue, hunt",
        "meta=winner=red, ''",
        "search=grand+FINAL, hunt",
        "search=ZOE%CC%88, hunt",
        "search=warm, lobby",
        "search=hexed, cheating",
        "search=Fang, ''"
    })
    void matchesAreFoundByStatusMetaTitleAndName(String query, String expected) {
        assertThat(String.join(" ", caller.get("/v1/matches?" + query).each("match")))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "players/nobody, 404, nobody",
        "players/new?limit=1001, 400, at most 1000",
        "players/new?player=old, 400, put - in its place",
        "matches?status=over, 400, open or ended",
        "matches?meta=Docks, 400, map=Docks"
    })
    void aQuestionThatCannotBeAnsweredSaysWhy(String target, int status, String words) {
        assertThat(caller.get("/v1/" + target).problem(status)).contains(words);
    }
}
