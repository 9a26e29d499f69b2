package effectledger.cli.stack;

import static effectledger.cli.stack.Remains.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.cli.Posting;
import effectledger.cli.Run;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.topics.Expiries;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Caller;
import effectledger.teststack.TestStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One ledger's life: it is given an archive, trimmed, rebuilt, and at last lost and brought back on another cluster. */
@Tag("broker")
@Timeout(600)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TrimmedLedgerTest {
    private static final String QUERY = "select match, count(*), max(seq) from events"
            + " where match in ('cheating', 'duel') group by match order by match";
    private static final int HALFWAY = 6;

    private final Map<String, String> plain = new HashMap<>();
    private final Map<String, String> archiving = new HashMap<>();
    private Path folder;
    private Settings settings;
    private Topics topics;
    private Cluster cluster;
    private Stack stack;
    private Caller server;
    private Map<String, String> answers;
    private String rejectedReceipt;

    @BeforeAll
    void playWithNoArchive(@TempDir Path scratch) {
        folder = scratch;
        TestStack.shared()
                .freshLedger()
                .forEach((key, value) ->
                        plain.put("LEDGER_" + key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
        plain.putAll(Map.of(
                "LEDGER_STATE_DIR", folder.resolve("state").toString(),
                "LEDGER_HTTP_PORT", "0",
                "LEDGER_THREADS", "1",
                "LEDGER_TOMBSTONE_AFTER", "0s"));
        archiving.putAll(Map.of(
                "LEDGER_ARCHIVE_URL", folder.resolve("archive").toString(),
                "LEDGER_RETAIN_KAFKA", "0s",
                "LEDGER_RETAIN_TOMBSTONES", "1s"));
        settings = Configuration.read(null, withArchive()).settings(null);
        topics = settings.topics();
        cluster = new Cluster(settings);

        start(Stack.serve(null, plain));
        Duels.publish(server);
        Posting.send(server, Duels.commands("cheating", "cheating"));
        Posting.send(server, Duels.commands("duel", "duel"));
        playHalfway("long");
        rejectedReceipt =
                Posting.send(server, Duels.commands("duel", "cheating").subList(0, 1));
        Posting.awaitDecided(server, rejectedReceipt);
        Stream.of("cheating", "duel").forEach(match -> Duels.awaitEnd(server, match));
        Duels.eventually().until(() -> matchesOf("p-1001") == 2);
        answers = answers();
        assertThat(server.get("/v1/rejects").each("reason")).containsExactly("conflict");
        assertThat(server.get("/v1/rejects").header("Ledger-Trimmed-Before")).isEmpty();
        stack.close();
    }

    @AfterAll
    void stop() {
        stack.close();
        cluster.close();
    }

    @Test
    @Order(1)
    void whileTheArchiveCannotBeWrittenNothingIsTrimmedAndThenAllIs() throws IOException {
        Path obstacle = Files.createFile(
                Files.createDirectory(folder.resolve("archive")).resolve("fights"));
        start(Stack.serve(null, withArchive()));
        Duels.eventually().until(() -> behind(topics.events()) > 0 && behind(topics.results()) > 0);
        assertThat(List.of(topics.events(), topics.findings(), topics.results()))
                .noneMatch(cluster::isTrimmed);

        Files.delete(obstacle);

        awaitEmpty(topics.events(), topics.findings(), topics.results(), topics.signals());
        Duels.eventually().until(() -> behind(topics.events()) == 0);
        assertAnswersAsBefore();
        assertThat(ledger("verify", "long").text()).contains("intact");
    }

    @Test
    @Order(2)
    void rejectsThatWereTrimmedAreUnknownAndTheirListSaysSo() {
        awaitEmpty(topics.commands(), topics.rejects());

        assertThat(server.get("/v1/receipts/" + rejectedReceipt).text()).doesNotContain("\"rejected\":0");
        assertThat(ledger("rejects").exits(0).err()).contains("The list is cut");
        assertThat(server.get("/v1/rejects?since=2999-01-01").header("Ledger-Trimmed-Before"))
                .isEmpty();
    }

    @Test
    @Order(3)
    void onAQuietLedgerCompactionTakesAnEndedMatchOutOfTheProcessorsChangelog() {
        Duels.eventually().untilAsserted(() -> {
            for (String topic : List.of(Store.changelog(settings.processorId()), topics.attributes())) {
                assertThat(records(topic).map(record -> text(record.key()) + text(record.value())))
                        .anyMatch(bytes -> bytes.contains("long"))
                        .noneMatch(bytes -> bytes.contains("p-2002") || bytes.contains("Hexed"));
            }
            assertThat(records(topics.attributes())).as("tombstones").noneMatch(record -> record.value() == null);
        });
        assertThat(new Expiries(settings, Projections.ALL, cluster).all())
                .hasSize(13)
                .allSatisfy(expiry -> assertThat(expiry.within().orElseThrow()).isLessThan(Duration.ofMinutes(1)));
    }

    @Test
    @Order(4)
    void withoutItsWholeArchiveItNeitherStartsNorRebuilds() throws IOException {
        Path older = folder.resolve("older");
        FileUtils.copyDirectory(folder.resolve("archive").toFile(), older.toFile());
        Posting.send(server, nobodys("cheating", "later"));
        Duels.awaitEnd(server, "later");
        awaitEmpty(topics.events(), topics.results());
        stack.close();
        var changelog = cluster.describe(Store.changelog(settings.processorId()));
        Map<String, String> elsewhere = withArchive();

        assertThatThrownBy(() -> Stack.serve(null, plain)).hasMessageContaining("Set archive.url");
        assertThat(Run.with(plain, "rebuild").exits(2).err()).contains("needs the ledger's archive");
        elsewhere.put(
                "LEDGER_ARCHIVE_URL",
                Files.createDirectory(folder.resolve("empty")).toString());
        assertThatThrownBy(() -> Stack.serve(null, elsewhere)).hasMessageContaining("The archive is empty");
        assertThat(Run.with(elsewhere, "rebuild").exits(2).err()).contains("is empty");
        elsewhere.put("LEDGER_ARCHIVE_URL", older.toString());
        assertThat(Run.with(elsewhere, "rebuild").exits(2).err()).contains("The match later", "no older copy");
        Files.write(older.resolve(archived("duel").getFiles().get(0).getName()), new byte[100]);
        assertThat(Run.with(elsewhere, "rebuild").exits(2).err()).contains("damaged in the match duel");

        assertThat(cluster.describe(Store.changelog(settings.processorId()))
                        .orElseThrow()
                        .topicId())
                .isEqualTo(changelog.orElseThrow().topicId());
    }

    @Test
    @Order(5)
    void afterARebuildAllIsAsBeforeAndAMatchThatWasArchivedInPartsPlaysOn() {
        new TopicSetup(settings, cluster).delete(Store.changelog(settings.totalsId()));
        assertThatThrownBy(() -> Stack.serve(null, withArchive())).hasMessageContaining("ledger rebuild");

        assertThat(Run.with(withArchive(), "rebuild").text()).contains("rebuilt 4 matches (1 open)");

        Map<String, String> untrimmed = withArchive();
        untrimmed.remove("LEDGER_RETAIN_KAFKA");
        untrimmed.put("LEDGER_ARCHIVE_AFTER", "0s");
        start(Stack.serve(null, untrimmed));
        assertAnswersAsBefore();
        assertThat(List.of(topics.findings(), topics.results(), topics.signals()))
                .as("published again")
                .noneMatch(cluster::holdsRecords);
        List<Command> commands = nobodys("duel", "long");
        Posting.send(server, commands.subList(HALFWAY, commands.size()));
        assertThat(Duels.awaitEnd(server, "long")).isEqualTo(Duels.hashOf(commands));
        assertThat(ledger("verify", "long").text()).contains("intact");
        assertSealed("duel");
    }

    @Test
    @Order(6)
    void aCopyOfTheTopicsTakesTheArchiveOverOnlyWhenToldTo() throws IOException {
        List<Command> doomed = nobodys("duel", "doomed");
        doomed.get(1).setPlayer("p-9009");
        Posting.send(server, doomed);
        playHalfway("unlucky");
        Duels.eventually().until(() -> matchesOf("p-9009") == 1);
        Duels.eventually().ignoreExceptions().until(() -> archived("doomed").getEnded());
        stack.close();
        Path itsArchive = folder.resolve("copy");
        FileUtils.copyDirectory(folder.resolve("archive").toFile(), itsArchive.toFile());
        Map<String, String> copy = withArchive();
        copy.put("LEDGER_ARCHIVE_URL", itsArchive.toString());
        copy.put("LEDGER_TOPIC_PREFIX", TestStack.shared().freshTopics().prefix());
        Settings itsSettings = Configuration.read(null, copy).settings(null);
        TopicSetup.ensure(itsSettings, Projections.ALL);
        copyRecords(topics.events(), itsSettings.topics().events());
        copyRecords(topics.rules(), itsSettings.topics().rules());

        assertThat(Run.with(copy, "rebuild").exits(2).err()).contains("--take-over");
        assertThat(Run.with(copy, "rebuild", "--take-over").text())
                .contains("rebuilt 6 matches (1 open)")
                .doesNotContain("Cut short");
    }

    @Test
    @Order(7)
    void aMissingFileHoldsTrimmingBackAndADeletedMatchKeepsItsSealAndTotalsThroughARebuild() throws IOException {
        Path file = folder.resolve("archive")
                .resolve(archived("doomed").getFiles().get(0).getName());
        Path aside = Files.move(file, folder.resolve("aside"));
        start(Stack.serve(null, withArchive()));
        assertThat(ledger("archive").text()).contains("The archive holds 5 matches.");
        assertThat(records(topics.events()).map(record -> text(record.key()))).contains("doomed");
        Files.move(aside, file);
        awaitEmpty(topics.events(), topics.results());
        stack.close();
        try (Archive archive = Archive.forManifest(settings.archive().orElseThrow())) {
            archive.manifest().append(List.of(ManifestEntries.deleted(archived("doomed"), "a test")));
        }
        new TopicSetup(settings, cluster).delete(topics.players());

        assertThat(Run.with(withArchive(), "rebuild").text()).doesNotContain("no longer");

        assertThat(records(topics.players()).map(record -> text(record.key())))
                .containsOnly("p-1001", "p-2002", "p-3003", "p-9009");
    }

    @Test
    @Order(8)
    void fromTheArchiveAloneAllIsAsBeforeAndAnOpenMatchIsCutShort() {
        Path data = folder.resolve("new");
        Map<String, String> fresh = withArchive();
        fresh.put("LEDGER_TOPIC_PREFIX", TestStack.shared().freshTopics().prefix());
        assertThatThrownBy(() -> Stack.serve(null, fresh)).hasMessageContaining("run `ledger rebuild`");

        assertThat(Run.with(archiving, "rebuild", "--data", data).text())
                .contains("rebuilt 6 matches (0 open)", "Cut short", "unlucky  after event", "totals: 1 match");

        assertThatThrownBy(() -> Stack.serve(null, withArchive())).hasMessageContaining("belongs to another ledger");
        start(Stack.up(data, 0, 0, List.of(), archiving, notice -> {}));
        assertAnswersAsBefore();
        assertThat(ledger("verify", "unlucky").text()).contains("intact");
        assertThat(ledger("end", "unlucky").exits(1).err()).contains("cut short");
        Stream.of("duel", "doomed").forEach(this::assertSealed);
        assertSealed("unlucky", "cut short by a rebuild");
        List<Command> underTheRulesName = nobodys("duel", "afterwards");
        Posting.send(server, underTheRulesName);
        assertThat(Duels.awaitEnd(server, "afterwards")).isEqualTo(Duels.hashOf(underTheRulesName));
        ledger("verify", "--all").exits(0);
    }

    @Test
    @Order(8)
    void aDataFolderThatIsOlderThanItsArchiveDoesNotStartUntilItIsRebuilt() throws IOException {
        Path data = folder.resolve("new");
        Path backup = folder.resolve("backup");
        stack.close();
        FileUtils.copyDirectory(data.toFile(), backup.toFile());
        start(Stack.up(data, 0, 0, List.of(), archiving, notice -> {}));
        Posting.send(server, nobodys("duel", "since"));
        Duels.awaitEnd(server, "since");
        ledger("archive").exits(0);
        stack.close();

        assertThatThrownBy(() -> Stack.up(backup, 0, 0, List.of(), archiving, notice -> {}))
                .hasMessageContaining("rebuild --take-over");
        assertThat(Run.with(archiving, "rebuild", "--data", backup, "--take-over")
                        .text())
                .contains("rebuilt 8 matches");

        start(Stack.up(backup, 0, 0, List.of(), archiving, notice -> {}));
        assertSealed("since");
    }

    /** What the commands print and the viewer's routes give, for the two matches that have players. */
    private Map<String, String> answers() {
        Map<String, String> all = new TreeMap<>();
        for (String match : List.of("cheating", "duel")) {
            Stream.of("state --at 5", "state", "explain --actor ranger --attribute Health --at 5", "report", "verify")
                    .map(line -> line.replaceFirst("^\\w+", "$0 " + match))
                    .forEach(line ->
                            all.put(line, ledger((Object[]) line.split(" ")).text()));
            Stream.of("/state?at=3", "/events", "/commands", "/report", "/timeline", "/verify", "/what-if?without=4")
                    .map(route -> Duels.path(match) + route)
                    .forEach(route -> all.put(route, server.get(route).json(200).toString()));
            all.put(match, Duels.awaitEnd(server, match));
        }
        Stream.of("/v1/findings?player=p-2002", "/v1/players/p-1001", "/v1/players/p-2002", "/v1/suspects")
                // A player's page says which matches are archived, and that alone may differ.
                .forEach(route ->
                        all.put(route, server.get(route).json(200).toString().replace(",\"archived\":\"whole\"", "")));
        all.put(
                "listed",
                server.get("/v1/matches?player=p-1001").each("startedAt").toString());
        all.put("sql", ledger("sql", QUERY, "cheating", "duel").text());
        return all;
    }

    private void assertAnswersAsBefore() {
        answers().forEach((question, answer) -> assertThat(answer).as(question).isEqualTo(answers.get(question)));
    }

    private void assertSealed(String match) {
        assertSealed(match, "the match has ended");
    }

    private void assertSealed(String match, String why) {
        Command late = nobodys("duel", match).get(HALFWAY);
        late.setSeq(1_000L);
        String receipt = Posting.send(server, List.of(late));
        Posting.awaitDecided(server, receipt);
        var rejects = server.get("/v1/rejects?receipt=" + receipt);
        assertThat(rejects.each("reason")).containsExactly("sealed");
        assertThat(rejects.each("detail").toString()).contains(why);
    }

    /** With no players, so that the totals stay as they were. */
    private static List<Command> nobodys(String example, String match) {
        List<Command> commands = Duels.commands(example, match);
        commands.forEach(command -> command.setPlayer(null));
        return commands;
    }

    private void playHalfway(String match) {
        Posting.send(server, nobodys("duel", match).subList(0, HALFWAY));
        Duels.awaitStatus(server, match, status -> status.path("commandSeq").asLong() == HALFWAY);
    }

    private void start(Stack started) {
        stack = started;
        server = new Caller(stack.url());
        Duels.awaitReady(server);
    }

    private Run ledger(Object... line) {
        return Run.with(Map.of("LEDGER_URL", stack.url().toString()), line);
    }

    private Map<String, String> withArchive() {
        Map<String, String> all = new HashMap<>(plain);
        all.putAll(archiving);
        return all;
    }

    private ArchivedMatch archived(String id) {
        try (Archive archive = Archive.reading(settings.archive().orElseThrow())) {
            return ManifestFold.of(archive.manifest())
                    .matches()
                    .map(ManifestEntry::getMatch)
                    .filter(match -> match.getMatch().equals(id))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private long matchesOf(String player) {
        Caller.Reply page = server.get("/v1/players/" + player);
        return page.status() == 200 ? page.json(200).path("matches").asLong() : 0;
    }

    private double behind(String topic) {
        return server.get("/metrics")
                .text()
                .lines()
                .filter(line -> line.startsWith("ledger_trimming_behind_offsets{topic=\"" + topic + "\""))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElseThrow();
    }

    private void awaitEmpty(String... names) {
        Duels.eventually().untilAsserted(() -> assertThat(names).noneMatch(cluster::holdsRecords));
    }

    private Stream<ConsumerRecord<byte[], byte[]>> records(String topic) {
        return cluster.ends(topic).keySet().stream().flatMap(partition -> cluster.read(topic, partition));
    }

    private void copyRecords(String from, String to) {
        try (var producer = cluster.producer()) {
            records(from)
                    .forEach(record -> Cluster.await(producer.send(new ProducerRecord<>(
                            to,
                            record.partition(),
                            record.timestamp(),
                            record.key(),
                            record.value(),
                            record.headers()))));
        }
    }
}
