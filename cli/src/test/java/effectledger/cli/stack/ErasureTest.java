package effectledger.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.archive.objects.FolderStore;
import effectledger.cli.Posting;
import effectledger.cli.Run;
import effectledger.engine.Plugins;
import effectledger.formats.json.Json;
import effectledger.replay.Fight;
import effectledger.replay.redaction.Redaction;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.ManifestEntry;
import effectledger.testkit.Caller;
import effectledger.testkit.Pem;
import effectledger.teststack.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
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

/** One ledger, from which Alice is erased step by step, until nothing names her. Bob, her opponent, keeps everything. */
@Tag("broker")
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ErasureTest {
    private static final String PREFIX = TestStack.shared().freshTopics().prefix();
    private static final String ALICE = "alice-7c41e9";
    private static final String BOB = "bob-52d0af";
    private static final List<Command> SALTED = fight("salted", ALICE, BOB);
    private static final List<Command> OPEN = fight("open", ALICE, "erin-90b1");

    @TempDir
    static Path folder;

    private static Path root;
    private static Stack stack;
    private static Caller server;
    private static String bobsPage;

    @BeforeAll
    static void play() throws Exception {
        root = folder.resolve("archive");
        Pem.writePair(folder.resolve("key.pem"), folder.resolve("key.pub"));
        serve(Map.of());
        Duels.publish(server);
        List<Command> unsalted = fight("unsalted", ALICE, "dave-33c8");
        unsalted.forEach(command -> command.setSalt(null));
        List<Command> refused = fight("refused", ALICE, "fred-1e07");
        refused.stream()
                .filter(command -> ALICE.equals(command.getPlayer()))
                .forEach(spawn -> spawn.setArchetype("Unknown"));
        Stream.of(
                        SALTED,
                        unsalted,
                        refused,
                        fight("held", ALICE, BOB),
                        fight("both", "gail-66f2", "hugo-81aa"),
                        fight("uploaded", "ivan-04d9", BOB),
                        fight("entered", "ivan-04d9", BOB),
                        fight("alone", "judy-5b3e", BOB))
                .forEach(commands -> {
                    Posting.send(server, commands);
                    Duels.awaitEnd(server, commands.get(0).getMatch());
                });
        Posting.awaitDecided(server, Posting.send(server, OPEN.subList(0, 6)));
        bobsPage = Duels.eventually().until(ErasureTest::bobsPageNow, page -> page.contains("\"matches\":5"));
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    @Order(1)
    void aDryRunSaysWhatWouldHappenAndChangesNothing() throws Exception {
        Run run = erase(ALICE, "--dry-run", "--whole-matches").exits(1);

        assertThat(run.out().replaceAll(" +", " "))
                .contains(
                        "Dry run",
                        "redacted salted",
                        "deleted unsalted: The spawn in event",
                        "kept open: It has not ended")
                .contains("events never retain.kafka is not set")
                .doesNotContain(ALICE);
        assertThat(server.get("/v1/matches?player=" + ALICE).each("match")).hasSize(4);
        assertThat(Remains.inFiles(root).holding(ALICE)).isEmpty();
        assertThat(server.post("/v1/erasures", "application/json", "{\"player\":\"" + ALICE + "\",\"dryrun\":true}")
                        .problem(400))
                .contains("no field \"dryrun\"");
    }

    @Test
    @Order(2)
    void twoPlayersOfOneMatchAreErasedAtOnce() {
        String timeline = "/v1/matches/both/timeline";
        List<String> drawn = List.of(timeline, timeline + "?without=5");
        drawn.forEach(path -> assertThat(server.get(path).text()).contains("gail-66f2"));

        Stream.of("gail-66f2", "hugo-81aa")
                .map(player -> CompletableFuture.supplyAsync(() -> erase(player), task -> new Thread(task).start()))
                .toList()
                .forEach(run -> run.join().exits(0));

        assertThat(server.get("/v1/matches/both/verify")
                        .json(200)
                        .path("erasedActors")
                        .asInt())
                .isEqualTo(2);
        drawn.forEach(path -> assertThat(server.get(path).text())
                .contains("\"erased\":true")
                .doesNotContain("gail-66f2", "hugo-81aa", nameOf("gail-66f2")));
    }

    @Test
    @Order(3)
    void whatIsHeldOpenOrUnsaltedIsListedAndKept() throws Exception {
        ledger("hold", "--player", ALICE).exits(0);
        assertThat(erase(ALICE, "--whole-matches").exits(1).out()).startsWith("Not erased: a hold");
        assertThat(Remains.inFiles(root).holding(nameOf(ALICE))).hasSize(4);
        ledger("hold", "--player", ALICE, "--release").exits(0);
        ledger("hold", "held").exits(0);

        JsonNode report = Json.MAPPER.readTree(erase(ALICE, "--json").exits(1).out());

        assertThat(report.path("matches")
                        .valueStream()
                        .map(match -> match.path("match").asString() + " "
                                + match.path("reason")
                                        .asString(match.path("action").asString())))
                .containsExactly("held held", "open open", "refused redacted", "salted redacted", "unsalted no-salt");
        assertThat(server.get("/v1/players/" + ALICE).text()).contains("\"matches\":2");
        assertThat(server.get("/v1/matches/salted/state").text())
                .doesNotContain(ALICE, nameOf(ALICE))
                .contains(BOB, "\"erased\":true");
    }

    @Test
    @Order(4)
    void sendingTheFileAgainIsARepeat() throws IOException {
        ledger("send", Files.writeString(folder.resolve("again.jsonl"), Posting.lines(SALTED)))
                .exits(0);

        assertThat(server.get("/v1/matches/salted/events").text()).doesNotContain(ALICE);
    }

    @Test
    @Order(4)
    void itFinishesWhatACrashLeft() throws Exception {
        Stream.of("ivan-04d9", "judy-5b3e").forEach(ErasureTest::archiveMatchesOf);
        Archive crashing = Archive.over(new FolderStore(root), null, folder.resolve("drafts"));
        // Another's erasure stops after its upload, which still names Ivan. Two stop before the old file and the totals
        // go.
        upload(crashing, "uploaded", BOB);
        enterAndNoMore(crashing, "entered", "ivan-04d9");
        enterAndNoMore(crashing, "alone", "judy-5b3e");

        erase("ivan-04d9").exits(0);
        assertThat(erase("judy-5b3e").exits(0).text()).contains("No match names", "Their totals are removed");

        assertThat(Remains.inFiles(root).holding("ivan-04d9", "judy-5b3e")).isEmpty();
        server.get("/v1/players/ivan-04d9").problem(404);
        server.get("/v1/players/judy-5b3e").problem(404);
    }

    @Test
    @Order(5)
    void aRebuildFromWhatKafkaStillHasDoesNotBringHerBack() {
        ledger("hold", "held", "--release").exits(0);
        Posting.send(server, OPEN.subList(6, OPEN.size()));
        Duels.awaitEnd(server, "open");
        assertThat(erase(ALICE, "--whole-matches").exits(0).text()).startsWith("Erased: 2 matches redacted, 1 deleted");
        assertErased();
        assertThat(Remains.inTopics(PREFIX).holding(ALICE))
                .contains("commands", "events", "attributes", "results", "players", "findings", "signals");

        stack.close();
        Run.with(environment(Map.of()), "rebuild").exits(0);
        serve(Map.of());

        assertErased();
    }

    @Test
    @Order(6)
    void afterExpiryNothingNamesHerAndEverythingVerifies() throws Exception {
        Path checkpoint = Files.writeString(
                folder.resolve("checkpoint"), ledger("checkpoint").exits(0).out());
        stack.close();
        Map<String, String> brief = Map.of("LEDGER_RETAIN_KAFKA", "0s", "LEDGER_RETAIN_TOMBSTONES", "1s");
        serve(brief);
        Duels.eventually().until(() -> !erase(ALICE, "--dry-run").text().contains("never"));

        Duels.eventually()
                .untilAsserted(() -> assertThat(Remains.inTopics(PREFIX).holding(ALICE, nameOf(ALICE)))
                        .isEmpty());

        assertThat(Remains.inTopics(PREFIX).holding(BOB)).contains("players");
        assertErased();
        ledger("verify", "--all", "--checkpoint", checkpoint).exits(0);
        Path file = root.resolve(entryOf("salted").getFiles().get(0).getName());
        assertThat(ledger("verify", file, "--expect-hash", Duels.hashOf(SALTED), "--key", folder.resolve("key.pub"))
                        .exits(0)
                        .text())
                .contains("signature  valid", "the player and meta of 1 actor");
        stack.close();
        assertOnlyBob(Remains.inFiles(root));
        assertOnlyBob(Remains.inStores(folder.resolve("state")));

        // RocksDB's files remember deleted keys, so the manual says to let an instance restore afresh.
        PathUtils.deleteDirectory(folder.resolve("state"));
        serve(brief);
        assertErased();
        stack.close();
        assertOnlyBob(Remains.inFiles(folder.resolve("state")));
    }

    private static void assertOnlyBob(Remains remains) {
        assertThat(remains.holding(ALICE, nameOf(ALICE))).isEmpty();
        assertThat(remains.holding(nameOf(BOB))).isNotEmpty();
    }

    /** Without the mark of archived matches, which alone may change. */
    private static String bobsPageNow() {
        return server.get("/v1/players/" + BOB).text().replace(",\"archived\":\"whole\"", "");
    }

    private static void assertErased() {
        Duels.eventually().untilAsserted(() -> assertThat(bobsPageNow()).isEqualTo(bobsPage));
        server.get("/v1/players/" + ALICE).problem(404);
        server.get("/v1/matches/unsalted").problem(410);
        Stream.of(
                        "matches",
                        "findings",
                        "suspects",
                        "matches/salted/events",
                        "matches/refused/events",
                        "matches/open/report")
                .forEach(
                        route -> assertThat(server.get("/v1/" + route).json(200).toString())
                                .doesNotContain(ALICE, nameOf(ALICE)));
        assertThat(server.get("/metrics").text()).doesNotContain(ALICE);
        ledger("verify", "salted", "--expect-hash", Duels.hashOf(SALTED)).exits(0);
    }

    /** An erasure archives the matches of a player who is held, and does no more. */
    private static void archiveMatchesOf(String player) {
        ledger("hold", "--player", player).exits(0);
        erase(player).exits(1);
        ledger("hold", "--player", player, "--release").exits(0);
    }

    private static ArchivedFile upload(Archive archive, String match, String player) {
        Fight fight = archive.fight(entryOf(match));
        return archive.upload(Redaction.of(fight, player, Plugins.none()).applyTo(fight), 1);
    }

    private static void enterAndNoMore(Archive archive, String match, String player) {
        ArchivedMatch before = entryOf(match);
        ArchivedMatch now = ArchivedMatch.newBuilder(before)
                .setFiles(List.of(upload(archive, match, player)))
                .build();
        archive.manifest().append(List.of(ManifestEntries.redacted(now, before)));
    }

    private static ArchivedMatch entryOf(String match) {
        return ManifestFold.of(Archive.over(new FolderStore(root), null, folder.resolve("drafts"))
                        .manifest())
                .matches()
                .map(ManifestEntry::getMatch)
                .filter(entry -> entry.getMatch().equals(match))
                .findFirst()
                .orElseThrow();
    }

    /** The arena's fight with findings and a death, between two other players. The first is the one who cheats. */
    private static List<Command> fight(String match, String first, String second) {
        List<Command> commands = Duels.commands("cheating", match);
        for (Command command : commands) {
            if (command.getType() == CommandType.spawn) {
                String player = "mage".equals(command.getActor()) ? first : second;
                command.setPlayer(player);
                command.setMeta(Map.of("name", nameOf(player)));
                command.setSalt(UUID.randomUUID().toString());
            }
        }
        return commands;
    }

    private static String nameOf(String player) {
        return "Sir " + new StringBuilder(player).reverse();
    }

    private static Run erase(String player, Object... flags) {
        return ledger(Stream.concat(Stream.of("erase", "--player", player), Stream.of(flags))
                .toArray());
    }

    private static Run ledger(Object... args) {
        return Run.with(Map.of("LEDGER_URL", stack.url().toString()), args);
    }

    private static Map<String, String> environment(Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(more);
        environment.putAll(TestStack.shared().environment(PREFIX, folder.resolve("state")));
        environment.putAll(Map.of(
                "LEDGER_ARCHIVE_URL", root.toString(),
                "LEDGER_ARCHIVE_KEY", folder.resolve("key.pem").toString()));
        return environment;
    }

    private static void serve(Map<String, String> more) {
        stack = Stack.serve(null, environment(more));
        server = new Caller(stack.url());
        Duels.awaitReady(server);
        Duels.eventually().until(() -> server.get("/v1/matches").status() == 200);
    }
}
