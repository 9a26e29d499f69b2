package effectledger.archive;

import static effectledger.archive.Samples.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.engine.Plugins;
import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.Checkpoints;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.state.Moment;
import effectledger.replay.state.States;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    private static final MemoryFight LONG = Samples.fight("long", 1, 3_000);
    private static final MemoryFight SHORT = Samples.fight("short", 2, 30);

    @TempDir
    Path folder;

    private Archive archive;
    private WatchedStore watched;
    private Archive other;

    @BeforeEach
    void open() throws IOException {
        archive = Samples.archiveIn(folder, null);
        watched = new WatchedStore(archive.objects());
        other = Archive.over(watched.store, null, folder.resolve("other"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../etc/passwd", "A/b\\c", "..", "CON", "Ünï 名前"})
    void aMatchOfAnyIdBecomesAnOrdinaryFightFileInsideTheArchive(String id) {
        MemoryFight fight = Samples.fight(id, 3, 20);

        ArchivedMatch match = Samples.archive(archive, fight, null);

        assertThat(names(archive, "fights/"))
                .isEqualTo(List.of(match.getFiles().get(0).getName()));
        assertThat(FightFile.open(pathOf(match.getFiles().get(0))).events(1)).isEqualTo(fight.all());
        assertThat(names(archive, "pending/")).isEmpty();
        assertThat(folder.resolve("drafts")).isEmptyDirectory();
    }

    @Test
    void aMatchInPartsAnswersAsTheWholeDoes() {
        ArchivedMatch match = null;
        for (int seq : new int[] {1, 40, 2_000, 2_100, LONG.all().size()}) {
            match = Samples.archive(archive, Samples.upTo(LONG, seq), match);
        }
        Fight parted = archive.fight(match);

        assertThat(parted.events(1)).isEqualTo(LONG.all());
        for (ArchivedFile file : match.getFiles()) {
            for (long seq : new long[] {file.getFirstSeq(), file.getLastSeq()}) {
                for (Moment moment : List.of(
                        Moment.atSeq(seq),
                        Moment.atTime(LONG.all().get((int) seq - 1).getTMicros()))) {
                    assertThat(States.at(parted, moment).checkpoint())
                            .isEqualTo(States.at(LONG, moment).checkpoint());
                }
            }
        }
        assertThat(Checkpoints.seqOf(parted.checkpointBeforeSeq(2_090))).isGreaterThan(2_000);
        assertThat(archive.verify(match, new Verification(Plugins.none())).outcome())
                .isEqualTo("intact");
        Path part = pathOf(match.getFiles().get(2));
        assertThatThrownBy(() -> FightFile.open(part)).hasMessageContaining("only a part of a match");
    }

    @Test
    void aSeekReadsAFewRangesAndThenNone() {
        ArchivedMatch match = Samples.archive(archive, Samples.fight("longer", 1, 12_000), null);
        List<String> calls = new ArrayList<>();
        watched.before = (method, name) -> calls.add(method);
        Moment middle = Moment.atSeq(match.getLastSeq() / 2);

        States.at(other.fight(match), middle);
        assertThat(calls)
                .filteredOn(call -> !call.equals("describe"))
                .containsOnly("read")
                .hasSizeLessThanOrEqualTo(4);
        assertThat(match.getFiles().get(0).getSize())
                .as("a file of many more ranges")
                .isGreaterThan(1 << 20);

        calls.clear();
        States.at(other.fight(match), middle);
        assertThat(calls).isEmpty();
    }

    @Test
    void aFileThatWasSwappedIsNotReadAsTheMatch() throws IOException {
        ArchivedMatch match = Samples.archive(archive, SHORT, null);
        Path file = pathOf(match.getFiles().get(0));
        byte[] genuine = Files.readAllBytes(file);
        FightWriter.copy(Samples.fight("short", 9, 30), file, null);
        match.getFiles().get(0).setSize(Files.size(file));

        assertThatThrownBy(() -> archive.fight(match).rules()).hasMessageContaining("not the fight that was archived");
        assertThat(archive.verify(match, new Verification(Plugins.none())).outcome())
                .isEqualTo("altered");

        Files.write(file, genuine);
        match.getFiles().get(0).setSize(genuine.length);
        assertThat(archive.fight(match).events(1)).isEqualTo(SHORT.all());
    }

    @Test
    void aBrokenChainIsNeverUploaded() {
        MemoryFight fight = Samples.fight("broken", 4, 30);
        fight.all().get(5).setDetail("altered");

        assertThatThrownBy(() -> archive.upload(fight, 1)).hasMessageContaining("breaks at event 6");
        assertThat(names(archive, "fights/")).isEmpty();
    }

    @Test
    void anUploadThatReadsBackOtherwiseFails() {
        watched.after = (method, name) -> {
            if (method.equals("put") && name.startsWith("fights/")) {
                byte[] bytes = archive.objects().get(name).orElseThrow();
                bytes[bytes.length / 2] ^= 1;
                archive.objects().put(name, bytes);
            }
        };

        assertThatThrownBy(() -> other.upload(SHORT, 1))
                .isInstanceOf(Unavailable.class)
                .hasMessageContaining("other bytes");
    }

    @Test
    void aZombieCannotBringBackADeletedMatch() {
        ArchivedMatch late = Samples.upload(other, SHORT, null);
        Samples.enter(archive, ManifestEntries.deleted(Samples.archive(archive, SHORT, null), "expired"));

        Appended appended = other.enter(0, List.of(ManifestEntries.archived(late, null)));

        assertThat(appended.entered()).isEmpty();
        assertThat(names(archive, "fights/")).isEmpty();
        assertThat(ManifestFold.of(archive.manifest()).matches().map(ManifestEntry::getAction))
                .containsExactly(ManifestAction.deleted);
    }

    @Test
    void enteringAgainAfterALostAnswerKeepsTheFile() {
        ArchivedMatch match = Samples.upload(other, SHORT, null);
        List<ManifestEntry> entries = List.of(ManifestEntries.archived(match, null));
        watched.after = (method, name) -> {
            if (method.equals("create")) {
                throw new Unavailable("the answer was lost");
            }
        };
        assertThatThrownBy(() -> other.enter(0, entries)).isInstanceOf(Unavailable.class);
        watched.after = (method, name) -> {};

        assertThat(other.enter(0, entries).outdated()).isEqualTo(entries);
        archive.sweep(Duration.ZERO);

        assertThat(archive.fight(match).events(1)).isEqualTo(SHORT.all());
    }

    @Test
    void anUploadThatWasSweptCannotBeEntered() {
        ArchivedMatch slow = Samples.upload(other, SHORT, null);
        archive.sweep();
        assertThat(names(archive, "fights/")).hasSize(1);

        archive.sweep(Duration.ZERO);

        assertThat(names(archive, "fights/")).isEmpty();
        assertThat(other.enter(archive.manifest().head().number(), List.of(ManifestEntries.archived(slow, null)))
                        .entered())
                .isEmpty();
    }

    @Test
    void afterACrashAtAnyCallASweepLeavesExactlyTheFilesThatTheManifestNames() throws IOException {
        boolean finished = false;
        for (int crashAt = 1; !finished; crashAt++) {
            Archive survivor = Samples.archiveIn(folder.resolve("run" + crashAt), null);
            WatchedStore dying = new WatchedStore(survivor.objects());
            AtomicInteger writesLeft = new AtomicInteger(crashAt);
            dying.after = (method, name) -> {
                if (Set.of("put", "create", "delete").contains(method) && writesLeft.decrementAndGet() == 0) {
                    throw new IllegalStateException("crash");
                }
            };
            Archive victim = Archive.over(dying.store, null, folder.resolve("drafts"));
            try {
                ArchivedMatch part = Samples.archive(victim, Samples.upTo(SHORT, 10), null);
                ArchivedMatch whole = Samples.upload(victim, SHORT, null);
                Samples.enter(victim, ManifestEntries.archived(whole, part));
                Samples.enter(victim, ManifestEntries.deleted(whole, "expired"));
                finished = true;
            } catch (IllegalStateException crash) {
                assertThat(crash).hasMessage("crash");
            }

            survivor.sweep(Duration.ZERO);

            assertThat(names(survivor, "fights/"))
                    .as("after write %d", crashAt)
                    .isEqualTo(ManifestFold.of(survivor.manifest())
                            .matches()
                            .flatMap(entry -> ManifestEntries.files(entry).stream())
                            .toList());
        }
    }

    @Test
    void rulesComeBackAsTheyWent() {
        assertThat(archive.rules(archive.uploadRules(SHORT.rules()))).isEqualTo(SHORT.rules());
    }

    private Path pathOf(ArchivedFile file) {
        return Path.of(archive.objects().describe(file.getName()));
    }
}
