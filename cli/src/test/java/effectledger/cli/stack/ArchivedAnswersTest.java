package effectledger.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.Archive;
import effectledger.archive.holds.HoldSubject;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.archive.objects.FolderStore;
import effectledger.cli.Posting;
import effectledger.cli.Run;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.ManifestEntry;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import effectledger.teststack.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A ledger is asked everything, started again with an archive, and asked again. */
@Tag("broker")
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ArchivedAnswersTest {
    private static final String PREFIX = TestStack.shared().freshTopics().prefix();
    private static final Path CHEATING = Checkout.ARENA.resolve("cheating.jsonl");
    private static final List<Command> OPEN = Duels.commands("duel", "open");

    @TempDir
    static Path folder;

    private static Path root;
    private static Stack stack;
    private static Caller server;
    private static Map<String, String> before;
    private static Run whileOff;

    @BeforeAll
    static void playAndThenTurnArchivingOn() {
        root = folder.resolve("archive");
        serve(Map.of());
        Duels.publish(server);
        ledger("send", CHEATING).exits(0);
        ledger("send", Checkout.ROOT.resolve("examples/shootout/shootout.jsonl"))
                .exits(0);
        Stream.of("lost", "deleted", "unread").forEach(match -> {
            Posting.send(server, Duels.commands("duel", match));
            Duels.awaitEnd(server, match);
        });
        Posting.send(server, OPEN.subList(0, 8));
        Duels.awaitStatus(server, "open", status -> status.path("commandSeq").asInt() == 8);
        awaitTotals();
        before = answers();
        whileOff = ledger("archive");
        stack.close();

        serve(Map.of("LEDGER_ARCHIVE_URL", root.toString(), "LEDGER_RETAIN_KAFKA", "0s"));
        ledger("archive").exits(0);
        awaitTotals();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    @Order(1)
    void everyRouteAndCommandAnswersAsBefore() {
        assertThat(server.get("/v1/matches?status=ended").each("archived"))
                .hasSize(5)
                .containsOnly("whole");
        assertThat(server.get("/v1/matches/open").json(200).path("archived").asString())
                .isEqualTo("part");

        Map<String, String> after = answers();

        before.forEach((question, answer) -> assertThat(after.get(question).replaceAll(",\"archived\":\"\\w+\"", ""))
                .as(question)
                .isEqualTo(answer));
        assertThat(ledger("matches").text()).contains("ended, archived", "open, partly archived");
        assertThat(server.get("/metrics").text()).containsPattern("(?m)^ledger_archive_fetched_bytes_total [1-9]");
    }

    @Test
    @Order(2)
    void aMatchThatIsPartlyArchivedGoesOnToItsEnd() {
        Posting.send(server, OPEN.subList(8, OPEN.size()));
        String hash = Duels.awaitEnd(server, "open");

        Duels.awaitStatus(
                server, "open", status -> status.path("archived").asString("").equals("whole"));

        assertThat(hash).isEqualTo(Duels.hashOf(OPEN));
        ledger("verify", "open", "--expect-hash", hash).exits(0);
        assertThat(ledger("archive").text()).startsWith("No match is due");
        assertThat(server.get("/metrics").text()).contains("ledger_archive_due 0.0", "ledger_archive_lag_seconds 0.0");
    }

    @Test
    @Order(3)
    void aHoldShowsAndWhatCannotBeAnsweredSaysWhy() throws IOException {
        assertThat(whileOff.exits(2).err()).contains("Set archive.url");
        Archive archive = Archive.over(new FolderStore(root), null, folder.resolve("drafts"));

        archive.holds().place(HoldSubject.player("p-2002"), null);
        Duels.awaitStatus(server, "cheating", status -> status.path("held").asBoolean(false));
        assertThat(server.get("/v1/matches/lost").json(200).has("held")).isFalse();

        archive.manifest().append(List.of(ManifestEntries.deleted(entryOf(archive, "deleted"), "it was too old.")));
        ledger("archive").exits(0);
        for (String route : List.of("", "/state", "/events", "/verify", "/fight", "/live")) {
            assertThat(server.get("/v1/matches/deleted" + route).problem(410)).contains("was deleted at 2", "too old");
        }
        assertThat(ledger("state", "deleted").exits(2).err()).contains("too old");
        assertThat(server.get("/v1/matches").each("match")).contains("lost").doesNotContain("deleted");

        Files.delete(root.resolve(entryOf(archive, "lost").getFiles().get(0).getName()));
        assertThat(server.get("/v1/matches/lost/verify").problem(422)).contains("lost");

        Path away = Files.move(root, folder.resolve("away"));
        try {
            assertThat(server.get("/v1/matches/unread/verify").problem(503)).contains("archive");
            assertThat(server.post("/v1/archive", "application/json", "").problem(503))
                    .contains("archive");
            assertThat(server.get("/v1/matches/unread").status()).isEqualTo(200);
            assertThat(server.get("/health/ready").status()).isEqualTo(200);
        } finally {
            Files.move(away, root);
        }
    }

    @Test
    @Order(4)
    void theWholeArchiveIsVerifiedAlikeThroughTheServerAndWithoutIt() throws IOException {
        Path checkpoint = Files.writeString(
                folder.resolve("checkpoint"), ledger("checkpoint").text());

        Run served = ledger("verify", "--all", "--checkpoint", checkpoint).exits(1);

        assertThat(served.out())
                .contains("missing lost: ", "6 listed, 4 intact, 1 deleted on record", "Checkpoint: holds");
        assertThat(ledger("verify", "--all", "--checkpoint", checkpoint, "--archive", root))
                .isEqualTo(served);
        assertThat(server.get("/v1/verify?key=no").problem(400)).contains("Ed25519");
    }

    @Test
    @Order(5)
    void oldMatchesAreDeletedExceptThoseHeld() {
        ledger("hold", "shootout", "--reason", "an appeal").exits(0);
        ledger("hold", "--player", "p-1001").exits(0);
        ledger("hold", "--player", "p-2002", "--release").exits(0);
        assertThat(ledger("hold", "deleted").exits(2).err()).contains("was deleted");
        assertThat(ledger("hold", "mistyped").exits(2).err()).contains("mistyped");
        assertThat(ledger("hold", "--list").text().lines())
                .hasSize(3)
                .anyMatch(row -> row.matches("match +shootout .*an appeal"));
        stack.close();

        serve(Map.of("LEDGER_ARCHIVE_URL", root.toString(), "LEDGER_RETAIN_ARCHIVE", "0s"));
        assertThat(ledger("archive").text()).contains("Kept 5 matches past retain.archive");
        ledger("hold", "--player", "p-1001", "--release").exits(0);
        assertThat(ledger("archive").text()).contains("Kept 1 match past retain.archive");

        assertThat(server.get("/v1/matches").each("match")).containsExactly("shootout");
        assertThat(server.get("/v1/matches/cheating").problem(410)).contains("retain.archive");
        assertThat(ledger("verify", "--all", "--checkpoint", folder.resolve("checkpoint"))
                        .text())
                .contains("6 listed, 1 intact, 5 deleted on record (4 since the checkpoint)");
        assertThat(ledger("hold", "--player", "p-1001", "--release").exits(2).err())
                .contains("no hold on the player");
    }

    private static ArchivedMatch entryOf(Archive archive, String match) {
        return ManifestFold.of(archive.manifest())
                .matches()
                .map(ManifestEntry::getMatch)
                .filter(entry -> entry.getMatch().equals(match))
                .findFirst()
                .orElseThrow();
    }

    private static Map<String, String> answers() {
        Map<String, String> answers = new LinkedHashMap<>();
        Stream<String> ofMatches = Stream.of("cheating", "shootout", "open").flatMap(match -> Stream.of(
                        "",
                        "/state",
                        "/state?at=1.5",
                        "/state?seq=3",
                        "/events",
                        "/events?after=4&limit=3",
                        "/commands",
                        "/digest",
                        "/report",
                        "/timeline",
                        "/verify",
                        "/what-if?without=4")
                .map(route -> "/v1/matches/" + match + route));
        Stream<String> others = Stream.of(
                "/v1/matches",
                "/v1/matches?player=p-2002",
                "/v1/findings",
                "/v1/suspects",
                "/v1/players/p-2002",
                "/v1/matches/cheating/explain?seq=57",
                "/v1/matches/cheating/explain?actor=ranger&attribute=Health&at=12",
                "/v1/matches/cheating/live");
        SoftAssertions answered = new SoftAssertions();
        Stream.concat(ofMatches, others).forEach(target -> {
            Caller.Reply reply = server.get(target);
            answered.assertThat(reply.status())
                    .as("%s: %s", target, reply.text())
                    .isEqualTo(200);
            answers.put(target, reply.text());
        });
        answers.put(
                "fight",
                HexFormat.of()
                        .formatHex(server.get("/v1/matches/cheating/fight").bytes()));
        Stream.of(
                        List.of("send", CHEATING),
                        List.of("audit", "shootout", "--rules", Checkout.ROOT.resolve("examples/shootout/rules.yaml")),
                        List.of("sql", "select match, count(*) from events group by all order by all"),
                        List.of("report", "--player", "p-2002", "--status", "ended"),
                        List.of("verify", "cheating"))
                .forEach(line -> {
                    Run run = ledger(line.toArray());
                    answered.assertThat(run.status())
                            .as("%s: %s", line, run.err())
                            .isLessThan(2);
                    answers.put(line.toString(), run.status() + run.out());
                });
        answered.assertAll();
        return answers;
    }

    private static void awaitTotals() {
        Duels.eventually()
                .ignoreExceptions()
                .until(() -> server.get("/v1/players/p-1001").text().contains("\"matches\":4")
                        && server.get("/v1/players/p-3003").text().contains("\"matches\":4"));
    }

    private static Run ledger(Object... args) {
        return Run.with(Map.of("LEDGER_URL", stack.url().toString()), args);
    }

    private static void serve(Map<String, String> more) {
        Map<String, String> environment = new HashMap<>(more);
        environment.putAll(TestStack.shared().environment(PREFIX, folder.resolve("state")));
        stack = Stack.serve(null, environment);
        server = new Caller(stack.url());
        Duels.awaitReady(server);
        Duels.eventually().until(() -> server.get("/v1/matches").status() == 200);
    }
}
