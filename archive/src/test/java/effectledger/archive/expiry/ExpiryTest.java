package effectledger.archive.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.Archive;
import effectledger.archive.Samples;
import effectledger.archive.WatchedStore;
import effectledger.archive.holds.HoldSubject;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.ManifestFold;
import effectledger.archive.proof.ArchiveVerification;
import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
    private static final Duration RETENTION = Duration.ofSeconds(100);

    @TempDir
    Path folder;

    private Archive archive;
    private WatchedStore watched;
    private Expiry expiry;

    /** Matches m1 to m4, which ended at 1 to 4 seconds. The player of each is p1 to p4. */
    @BeforeEach
    void fill() throws IOException {
        archive = Samples.archiveIn(folder, null);
        for (int number = 1; number <= 4; number++) {
            ArchivedMatch match = Samples.upload(archive, Samples.fight("m" + number, 1, 5), null);
            match.setEndedAt(number * 1000L);
            Samples.enter(archive, ManifestEntries.archived(match, null));
        }
        watched = new WatchedStore(archive.objects());
        expiry = new Expiry(Archive.over(watched.store, null, folder), new Folded(), RETENTION);
    }

    @Test
    void whatIsOldAndNotHeldIsDeletedOnRecord() {
        archive.holds().place(HoldSubject.match("m1"), null);
        archive.holds().place(HoldSubject.player("p2"), null);

        assertThat(expiry.run(at(3))).isEqualTo(new Expiry.Round(1, 2));
        assertKept("m1", "m2", "m4");

        archive.holds().release(HoldSubject.player("p2"));
        assertThat(expiry.run(at(3))).isEqualTo(new Expiry.Round(1, 1));
        assertKept("m1", "m4");
    }

    @Test
    void aHoldPlacedAfterTheHoldsWereReadStillSavesItsMatch() {
        watched.after = (method, name) -> {
            if (name.equals("holds/") && archive.holds().now().isEmpty()) {
                archive.holds().place(HoldSubject.player("p2"), null);
            }
        };

        assertThat(expiry.run(at(3))).isEqualTo(new Expiry.Round(2, 1));
        assertKept("m2", "m4");
    }

    @Test
    void filesThatAnOutageSparedGoWithTheNextSweep() {
        watched.before = (method, name) -> {
            if (method.equals("delete")) {
                throw new Unavailable("away");
            }
        };

        assertThat(expiry.run(at(2)).deleted()).isEqualTo(2);
        assertThat(Samples.names(archive, "fights/")).hasSize(4);

        archive.sweep(Duration.ZERO);
        assertKept("m3", "m4");
    }

    @Test
    void withNothingDueTheStoreIsNotAsked() {
        watched.before = (method, name) -> {
            throw new AssertionError(method + " " + name);
        };

        assertThat(expiry.run(at(0))).isEqualTo(Expiry.Round.NOTHING);
    }

    private void assertKept(String... matches) {
        assertThat(new Folded().oldestFirst(0).map(ArchivedMatch::getMatch)).containsExactly(matches);
        assertThat(Samples.names(archive, "fights/")).hasSameSizeAs(matches);
        assertThat(new ArchiveVerification(archive, List.of(), List.of()).run().faults())
                .isEmpty();
    }

    private static Instant at(int secondsPastRetention) {
        return Instant.ofEpochSecond(secondsPastRetention).plus(RETENTION);
    }

    private final class Folded implements FinishedMatches {
        @Override
        public Set<Integer> partitions() {
            return Set.of(0);
        }

        @Override
        public long position(int partition) {
            return archive.manifest().head().number();
        }

        @Override
        public Stream<ArchivedMatch> oldestFirst(int partition) {
            return ManifestFold.of(archive.manifest())
                    .matches()
                    .filter(entry -> entry.getAction() != ManifestAction.deleted)
                    .map(ManifestEntry::getMatch);
        }

        @Override
        public List<String> players(String match) {
            return List.of(match.replace('m', 'p'));
        }

        @Override
        public void await(long part) {}
    }
}
