package effectledger.archive.holds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.archive.Appended;
import effectledger.archive.Archive;
import effectledger.archive.Samples;
import effectledger.archive.WatchedStore;
import effectledger.archive.archiving.HeldMatches;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.objects.ObjectNames;
import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestAction;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HoldsTest {
    private static final HoldSubject PLAYER = HoldSubject.player("p-2002");

    @TempDir
    Path folder;

    private Archive archive;

    @BeforeEach
    void open() throws IOException {
        archive = Samples.archiveIn(folder, null);
    }

    @Test
    void aHoldCoversExactlyItsMatchOrItsPlayersMatches() {
        archive.holds().place(HoldSubject.match("../Final"), "appeal");
        archive.holds().place(PLAYER, null);

        HeldNow held = archive.holds().now();

        assertThat(held.covers("../Final", List.of())).isTrue();
        assertThat(held.covers("other", List.of("p-1", "p-2002"))).isTrue();
        assertThat(held.covers("../final", List.of("P-2002", "../Final"))).isFalse();
        assertThat(held.match("p-2002")).isFalse();
    }

    @Test
    void aListingDoesNotKnowWhatIsHeldUntilTheStoreHasAnswered() {
        archive.holds().place(PLAYER, null);
        WatchedStore watched = new WatchedStore(archive.objects());
        watched.before = (method, name) -> {
            throw new Unavailable("away");
        };
        try (HeldMatches held = HeldMatches.follow(new Holds(watched.store, archive.manifest()))) {
            assertThat(held.covers("any", List.of("p-2002"))).isEmpty();

            watched.before = (method, name) -> {};

            await().atMost(Duration.ofMinutes(1))
                    .until(() -> held.covers("any", List.of("p-2002")).orElse(false));
        }
    }

    @Test
    void placingAgainKeepsTheFirstReason() {
        Holds.Placed first = archive.holds().place(PLAYER, "appeal");
        Holds.Placed second = archive.holds().place(PLAYER, "another");

        assertThat(List.of(first.isNew(), second.isNew())).containsExactly(true, false);
        assertThat(archive.holds().all()).containsExactly(first.hold()).containsExactly(second.hold());
    }

    @Test
    void aReleasedHoldLeavesNeitherThePlayersIdNorItsDigest() throws IOException {
        archive.holds().place(PLAYER, "p-2002 has appealed");

        assertThat(archive.holds().release(PLAYER)).isPresent();
        assertThat(archive.holds().release(PLAYER)).isEmpty();

        assertThat(archive.manifest()
                        .after(0)
                        .map(part -> part.getEntries().get(0).getAction()))
                .containsExactly(ManifestAction.held, ManifestAction.released);
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)).isNotEmpty().allSatisfy(file -> assertThat(
                            file + Files.readString(file, StandardCharsets.ISO_8859_1))
                    .doesNotContain(PLAYER.id(), ObjectNames.digest(PLAYER.id())));
        }
    }

    @Test
    void aHoldThatSlipsInJustBeforeADeletionIsWrittenWins() {
        ArchivedMatch match = Samples.archive(archive, Samples.fight("m", 1, 10), null);
        WatchedStore watched = new WatchedStore(archive.objects());
        watched.before = (method, name) -> {
            if (method.equals("create")) {
                archive.holds().place(PLAYER, null);
            }
        };

        Appended appended =
                Archive.over(watched.store, null, folder).enter(1, List.of(ManifestEntries.deleted(match, "expired")));

        assertThat(appended.entered()).isEmpty();
        assertThat(Samples.names(archive, "fights/")).hasSize(1);
    }
}
