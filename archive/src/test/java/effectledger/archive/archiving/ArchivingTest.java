package effectledger.archive.archiving;

import static effectledger.archive.archiving.ArenaMatches.RULES;
import static effectledger.archive.archiving.ArenaMatches.brawl;
import static effectledger.archive.archiving.ArenaMatches.cheating;
import static effectledger.archive.archiving.ArenaMatches.wholeCommands;
import static effectledger.archive.archiving.ArenaMatches.withLostFile;
import static effectledger.archive.archiving.HistoryWithArchive.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import effectledger.archive.erasure.ErasureReport;
import effectledger.archive.erasure.ErasureRequest;
import effectledger.archive.erasure.ErasureShare;
import effectledger.archive.erasure.Erasures;
import effectledger.archive.erasure.MatchOutcome;
import effectledger.archive.holds.HoldSubject;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.PartFiles;
import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.restoring.ArchiveForRebuild;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.results.Totals;
import effectledger.formats.rules.RulesReader;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.projections.history.History;
import effectledger.projections.history.MatchFilter;
import effectledger.projections.history.MatchGone;
import effectledger.replay.DamagedFight;
import effectledger.replay.MemoryFight;
import effectledger.replay.redaction.Redaction;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.PlayerMatch;
import effectledger.schemas.Rules;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The tests build up one ledger, and the last of them take its history and its archive away. */
@Tag("broker")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ArchivingTest {
    private static final Duration DUE = Duration.ofHours(2);

    private static HistoryWithArchive ledger;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        ledger = new HistoryWithArchive(folder);
        ledger.rules.publish(RULES);
    }

    @AfterAll
    static void stop() {
        ledger.close();
    }

    @Test
    @Order(1)
    void whatIsDueLeavesTheStoreAndAReaderInMidAnswerMissesNothing() {
        List<Event> events = brawl("long", 12_000);
        ledger.file(events, DUE);
        ledger.file(cheating("recent", "p-recent"), Duration.ZERO);
        History history = ledger.history();
        Iterator<Event> underWay = history.events("long", 1, Long.MAX_VALUE).iterator();
        List<Event> read = new ArrayList<>(List.of(underWay.next()));
        long bytesBefore = storeBytes();
        assertThat(gauge("ledger.archive.due")).isEqualTo(1);
        assertThat(gauge("ledger.archive.lag")).isGreaterThanOrEqualTo(3_600);

        ArchiveRun run = ledger.archiver.runNow();

        assertThat(List.of(run.matches(), run.parts(), run.rules(), run.notYetDue()))
                .containsExactly(1L, 0L, 1L, 1L);
        assertThat(storeBytes()).isLessThan(bytesBefore / 5);
        underWay.forEachRemaining(read::add);
        assertThat(read).isEqualTo(events);
        MatchState sought = MatchState.restore(
                history.checkpointBeforeSeq("long", events.size()).orElseThrow());
        history.events("long", sought.seq() + 1, Long.MAX_VALUE).forEach(sought::fold);
        assertThat(sought.hash()).isEqualTo(events.get(events.size() - 1).getHash());
        assertThat(archived("long").getOrder().getSealed()).isTrue();
        assertThat(archived("long").getOrder().getNonce()).isEqualTo(HistoryWithArchive.NONCE);
        assertThat(history.archiving().archivedThrough("long")).isEqualTo(Long.MAX_VALUE);
        assertThat(history.archiving().archivedThrough("recent")).isZero();
        assertThat(gauge("ledger.archive.due")).isZero();
        assertThat(ledger.meters.counter("ledger.archive.bytes").count()).isEqualTo((double) run.bytes());
        assertThat(ledger.archiver.runNow().manifestParts()).isEqualTo(run.manifestParts());
    }

    @Test
    @Order(2)
    void rulesAreEnteredInOrderAndAgainWhenAPatchIsRolledBack() {
        Rules patch = RulesReader.read(Checkout.ARENA.resolve("patch.yaml")).rules();
        String patched = ledger.rules.publish(patch);
        String original = ledger.rules.publish(RULES);

        assertThat(ledger.archiver.runNow().rules()).isEqualTo(2);

        assertThat(ledger.archive
                        .manifest()
                        .after(0)
                        .flatMap(part -> part.getEntries().stream())
                        .map(ManifestEntry::getRules)
                        .filter(Objects::nonNull)
                        .map(rules -> rules.getHash()))
                .containsExactly(original, patched, original);
        assertThat(ledger.archiver.runNow().rules()).isZero();
    }

    @Test
    @Order(3)
    void anOutageStopsNeitherFilingNorAnswersAboutWhatIsStillHere() throws IOException {
        Path away = Files.move(ledger.root, ledger.root.resolveSibling("away"));
        List<Event> events = cheating("during", "p-during");
        try {
            ledger.file(events, DUE);
            assertThatThrownBy(ledger.archiver::runNow).isInstanceOf(Unavailable.class);
            assertThat(ledger.history().events("during", 1, Long.MAX_VALUE)).isEqualTo(events);
            assertThat(ids(MatchFilter.ALL)).contains("long", "during");
            assertThat(gauge("ledger.archive.due")).isEqualTo(1);
        } finally {
            Files.move(away, ledger.root);
        }

        assertThat(ledger.archiver.runNow().matches()).isEqualTo(1);
        assertThat(ledger.history().events("during", 1, Long.MAX_VALUE)).isEqualTo(events);
    }

    @Test
    @Order(3)
    void aDamagedManifestIsNotBlamedOnTheMatchThatIsDue() throws IOException {
        Queue<String> due = new ArrayDeque<>(List.of("recent"));
        MatchUpload upload = new MatchUpload(ledger.history(), ledger.rules, ledger.archive);
        long parts = ledger.archive.manifest().head().number();
        Path newest = ledger.root.resolve(PartFiles.name(parts));
        Path away = Files.move(newest, ledger.root.resolveSibling("newest"));
        try {
            Batch batch = Batch.upload(due, ledger.history()::head, upload, ForkJoinPool.commonPool());

            assertThat(batch.faults()).isEmpty();
            assertThat(batch.outage()).containsInstanceOf(DamagedArchive.class);
        } finally {
            Files.move(away, newest);
        }
    }

    @Test
    @Order(4)
    void aRedactedOrDeletedMatchLeavesNoTraceOfItsPlayerInTheStore() {
        List<Event> events = cheating("redacted", "p-erased");
        ledger.file(events, Duration.ZERO);
        ledger.file(cheating("deleted", "p-expired"), Duration.ZERO);
        assertThat(ledger.archiver
                        .archiveNow(List.of("redacted", "deleted", "nobody"))
                        .matches())
                .isEqualTo(2);
        assertThat(ledger.storeAsText()).contains("p-erased", "Name of p-erased", "p-expired");
        History history = ledger.history();
        long findings = history.findings("redacted").count();
        Iterator<Event> underWay = history.events("deleted", 1, Long.MAX_VALUE).iterator();

        Redaction redaction = Redaction.of(new MemoryFight(RULES, events), "p-erased", Plugins.none());
        ArchivedFile file = ledger.archive.upload(
                new MemoryFight(RULES, events.stream().map(redaction).toList()), 1);
        ArchivedMatch before = archived("redacted");
        ledger.enter(ManifestEntries.redacted(
                ArchivedMatch.newBuilder(before).setFiles(List.of(file)).build(), before));
        ledger.enter(ManifestEntries.deleted(archived("deleted"), "it was too old."));
        ledger.archive.sweep(Duration.ZERO);

        assertThat(ledger.storeAsText()).doesNotContain("p-erased", "p-expired");
        assertThat(history.players("redacted")).map(Participant::getPlayer).containsExactly("p-1001");
        assertThat(history.findings("redacted").count()).isEqualTo(findings).isPositive();
        assertThat(history.head("redacted").orElseThrow().getErased()).isTrue();
        assertThat(ids(new MatchFilter("p-1001", null, null, null)))
                .contains("redacted")
                .doesNotContain("deleted");
        assertThat(history.gone("deleted").orElseThrow()).hasMessageContainingAll("was deleted at", "too old");
        assertThatThrownBy(underWay::next).isInstanceOf(MatchGone.class);
    }

    @Test
    @Order(4)
    void aRebuildTakesRulesFromAMatchIfTheirOwnFileIsLost() throws IOException {
        Rules played = ledger.archive.fight(archived("during")).rules();
        Path folder = ledger.root.resolve("rules");
        Path away = Files.move(folder, ledger.root.resolveSibling("rules-away"));
        try {
            assertThat(new ArchiveForRebuild(ledger.archive).rules()).contains(played);
        } finally {
            Files.move(away, folder);
        }
    }

    @Test
    @Order(4)
    void aKeptMatchCountsOnceInAnErasureThoughTwoInstancesSawItsPartition() {
        MatchResult result = ledger.history().result("during").orElseThrow();
        PlayerMatch played = Totals.byPlayer(result).get(0);
        String left = Base64.getEncoder().encodeToString(new StoreCodec<>(PlayerMatch.class).encode(played));
        MatchOutcome kept = new MatchOutcome("during", MatchOutcome.Action.kept, MatchOutcome.HELD, null, List.of());
        ErasureShare share = new ErasureShare(List.of(0), List.of(kept), List.of(left), 1L);
        ErasureRequest request = new ErasureRequest(played.getResult().getPlayer(), false, true);
        Erasures erasures = new Erasures(ledger.settings, ledger.cluster, ledger.archive, null);

        ErasureReport report = erasures.conclude(request, List.of(share, share));

        assertThat(report.matches()).containsExactly(kept);
        assertThat(report.totals()).isEqualTo("unchanged");
    }

    @Test
    @Order(5)
    void aBrokenChainIsReportedAndStopsNoOtherMatch() {
        List<Event> forged = cheating("forged", "p-forger");
        forged.get(4).setHash(forged.get(3).getHash());
        ledger.file(forged, DUE.plusHours(1));
        ledger.file(cheating("sound", "p-sound"), DUE);

        ArchiveRun run = ledger.archiver.runNow();

        assertThat(run.matches()).isEqualTo(1);
        assertThat(run.failures()).singleElement().satisfies(failure -> {
            assertThat(failure.match()).isEqualTo("forged");
            assertThat(failure.reason()).contains("event 5");
        });
        assertThat(gauge("ledger.archive.stuck")).isEqualTo(1);
        assertThat(ledger.history().events("forged", 1, Long.MAX_VALUE)).isEqualTo(forged);
        assertThat(ledger.history().archiving().archivedThrough("forged")).isZero();
    }

    @Test
    @Order(6)
    void aLostHistoryIsMadeAgainFromTheArchiveAndATopicThatBeginsInMidMatch() throws IOException {
        List<Event> open = brawl("open", 300);
        // As if its first part had since been merged into another.
        ledger.enter(ManifestEntries.archived(withLostFile(open.subList(0, 1)), null));
        Path nextPart = ledger.root.resolve(
                PartFiles.name(ledger.archive.manifest().head().number() + 1));
        ledger.awaitRead(ledger.write(open.subList(0, wholeCommands(open, 100)), DUE));
        assertThat(ledger.archiver.runNow().parts()).isEqualTo(1);
        int archivedSeq = wholeCommands(open, 200);
        ledger.file(open.subList(wholeCommands(open, 100), archivedSeq), DUE);
        ledger.archiver.runNow();
        assertThat(archived("open").getFiles()).hasSize(2);
        assertThat(ledger.history().archiving().archivedThrough("open")).isEqualTo(archivedSeq);
        long end = ledger.file(open.subList(archivedSeq, wholeCommands(open, 250)), Duration.ZERO);
        // Its events are in the topic too, and must not bring it back.
        ledger.file(cheating("late", "p-late"), DUE);
        ledger.archiver.runNow();
        ledger.enter(ManifestEntries.deleted(archived("late"), "it was erased."));
        List<String> kept = List.of("long", "during", "redacted", "sound", "open");
        List<List<Object>> before = kept.stream().map(ArchivingTest::allOf).toList();

        ledger.loseHistory();
        ledger.trim(ledger.settings.topics().events(), end);
        ledger.write(open.subList(archivedSeq - 20, wholeCommands(open, 225)), Duration.ZERO);
        byte[] ofNextPart = Files.readAllBytes(nextPart);
        Files.write(nextPart, new byte[0]);
        ledger.trim(ledger.settings.topics().results(), -1);
        Path away = Files.move(ledger.root, ledger.root.resolveSibling("away"));
        ledger.start();
        await().atMost(PATIENCE)
                .until(() -> ledger.service.awaited().orElseThrow().contains("read the archive")
                        && !ledger.changelog().isEmpty());
        assertThatThrownBy(() -> ledger.history().summary("long")).isInstanceOf(Unavailable.class);
        assertThat(gauge("ledger.archive.due")).isNaN();
        Files.move(away, ledger.root);
        // The rest comes while history is held up just behind the entry whose file is gone.
        await().atMost(PATIENCE).until(() -> ledger.storeAsText().contains("lost-open.fight"));
        ledger.awaitRead(ledger.write(open.subList(wholeCommands(open, 225), wholeCommands(open, 250)), Duration.ZERO));
        Files.write(nextPart, ofNextPart);
        ledger.service.awaitReady(PATIENCE);

        assertThat(kept.stream().map(ArchivingTest::allOf)).isEqualTo(before);
        assertThat(ids(MatchFilter.ALL)).hasSameElementsAs(kept);
        assertThat(ledger.storeAsText()).doesNotContain("p-erased", "p-late");
        ledger.file(open.subList(wholeCommands(open, 250), open.size()), DUE);
        assertThat(ledger.archiver.runNow().matches()).isEqualTo(1);
        assertThat(archived("open").getFiles()).hasSize(1);
        assertThat(archived("open").getOrder().getNonce()).isEqualTo(HistoryWithArchive.NONCE);
        assertThat(ledger.history().events("open", 1, Long.MAX_VALUE)).isEqualTo(open);
        assertThat(ledger.results()).containsExactly("open");
    }

    @Test
    @Order(7)
    void aFileThatWasDroppedOnRecordIsNotDamageBeforeHistoryHasHeard() {
        ledger.file(cheating("going", "p-going"), DUE);
        ledger.file(cheating("lost", "p-lost"), DUE);
        ledger.archiver.runNow();
        History history = ledger.history();
        ledger.archive.objects().delete(archived("lost").getFiles().get(0).getName());
        assertThatThrownBy(() -> history.events("lost", 1, 5).toList()).isInstanceOf(DamagedFight.class);

        ledger.archive.enter(
                history.archiving().position(0), List.of(ManifestEntries.deleted(archived("going"), "old.")));

        assertThatThrownBy(() -> history.events("going", 1, 5).toList())
                .isInstanceOfAny(Unavailable.class, MatchGone.class);
        assertThatThrownBy(() -> history.checkpointBeforeSeq("going", 5))
                .isInstanceOfAny(Unavailable.class, MatchGone.class);
    }

    @Test
    @Order(8)
    void aMatchThatIsNoLongerCutShortGetsItsEventsBackAndGoesOn() {
        List<Event> events = brawl("revived", 30);
        int half = wholeCommands(events, 15);
        ledger.file(events.subList(0, half), DUE);
        ledger.archiver.runNow();
        ArchivedMatch open = archived("revived");
        ledger.enter(ManifestEntries.cutShort(open));

        ledger.enter(ManifestEntries.archived(open, open));

        ledger.file(events.subList(half, events.size()), DUE);
        assertThat(ledger.history().events("revived", 1, Long.MAX_VALUE)).isEqualTo(events);
    }

    @Test
    @Order(8)
    void theTopicStandsInForALostFileOnlyIfItHasAllOfAMatchThatNobodyWasErasedFrom() {
        List<Event> whole = cheating("whole", "p-whole");
        List<Event> headless = cheating("headless", "p-headless");
        List<Event> erased = cheating("erased", "p-gone");
        ledger.enter(ManifestEntries.archived(withLostFile(whole), null));
        ledger.enter(ManifestEntries.archived(withLostFile(headless), null));
        ledger.enter(ManifestEntries.redacted(withLostFile(erased), withLostFile(erased)));
        History history = ledger.history();

        ledger.write(headless.subList(5, headless.size()), DUE);
        ledger.write(erased, DUE);
        ledger.awaitRead(ledger.write(whole, DUE));
        ledger.archiver.runNow();

        assertThat(history.gone("whole")).isEmpty();
        assertThat(ledger.archive.fight(archived("whole")).events(1)).isEqualTo(whole);
        assertThat(List.of("headless", "erased")).allSatisfy(match -> {
            assertThat(history.gone(match).orElseThrow().isDeleted()).isFalse();
            assertThat(history.archiving().archivedThrough(match))
                    .as("what trimming may pass")
                    .isEqualTo(Long.MAX_VALUE);
        });
        assertThat(ledger.storeAsText()).doesNotContain("p-gone");
    }

    @Test
    @Order(8)
    void theLaterEventsOfAnOpenMatchStayInTheTopicWhileItsPartIsLost() {
        List<Event> events = brawl("orphan", 50);
        int archived = wholeCommands(events, 20);
        ledger.enter(ManifestEntries.archived(withLostFile(events.subList(0, archived)), null));

        ledger.awaitRead(ledger.write(events.subList(archived, wholeCommands(events, 40)), DUE));

        assertThat(ledger.history().gone("orphan").orElseThrow()).hasMessageContaining("lost-orphan.fight");
        assertThat(ledger.history().archiving().archivedThrough("orphan"))
                .as("what trimming may pass")
                .isZero();
    }

    @Test
    @Order(9)
    void nothingIsArchivedIntoAManifestThatIsNotTheOneHistoryFollowed(@TempDir Path empty) {
        long parts = ledger.archive.manifest().head().number();
        ledger.restartOn(empty);
        ledger.file(cheating("astray", "p-astray"), DUE);

        assertThatThrownBy(ledger.archiver::runNow).isInstanceOf(BadSetup.class).hasMessageContaining("lacks part");
        assertThat(ledger.history().archiving().heldPartitions()).isEmpty();
        assertThat(empty).isEmptyDirectory();

        while (ledger.archive.manifest().head().number() <= parts) {
            ledger.archive.holds().place(HoldSubject.player("p-any"), null);
        }
        assertThatThrownBy(ledger.archiver::runNow)
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining("has another part");
        assertThat(ledger.history().archiving().heldPartitions()).isEmpty();
    }

    private static List<Object> allOf(String match) {
        History history = ledger.history();
        List<Participant> players = history.players(match);
        return List.of(
                history.summary(match).orElseThrow(),
                players,
                history.result(match),
                history.findings(match).toList(),
                players.stream()
                        .map(player -> history.findingsSuspecting(new MatchFilter(player.getPlayer(), null, null, null))
                                .filter(found -> found.match().getMatch().equals(match))
                                .toList())
                        .toList(),
                history.events(match, 1, Long.MAX_VALUE).toList());
    }

    private static ArchivedMatch archived(String match) {
        return ledger.history().archiving().archived(match).orElseThrow();
    }

    private static List<String> ids(MatchFilter filter) {
        return ledger.history().matches(filter).map(MatchSummary::getMatch).toList();
    }

    private static double gauge(String name) {
        return ledger.meters.get(name).gauge().value();
    }

    private static long storeBytes() {
        return await().atMost(PATIENCE)
                .until(
                        () -> ledger.changelog().values().stream()
                                .mapToLong(value -> value.length)
                                .sum(),
                        sum -> sum > 0);
    }
}
