package effectledger.archive.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.archive.Archive;
import effectledger.archive.Samples;
import effectledger.archive.WatchedStore;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.PartFiles;
import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.objects.RecordFile;
import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.ManifestPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An archive of three ended matches and an open one in two parts, each in a signed part of the manifest; then a checkpoint. */
class TamperingTest {
    private static final KeyPair STUDIO = keys();
    private static final KeyPair STRANGER = keys();
    private static final MemoryFight OPEN = Samples.fight("open", 4, 40);

    @TempDir
    Path folder;

    private Archive archive;
    private final Map<String, ArchivedMatch> matches = new HashMap<>();
    private ManifestCheckpoint checkpoint;

    @BeforeEach
    void fill() throws IOException {
        archive = writer(STUDIO.getPrivate());
        Stream.of("a", "b", "c").forEach(match -> ended(archive, Samples.fight(match, 1, 15), null));
        ArchivedMatch first = Samples.archive(archive, Samples.upTo(OPEN, 10), null);
        matches.put("open", Samples.archive(archive, Samples.upTo(OPEN, 20), first));
        checkpoint = ManifestCheckpoint.of(archive.manifest().head());
    }

    @Test
    void anArchiveThatOnlyGrewHoldsWithItsDeletionsOnRecord() {
        ended(archive, OPEN, matches.get("open"));
        Samples.enter(archive, ManifestEntries.deleted(matches.get("a"), "expired"));
        ArchivedMatch again = Samples.upload(archive, Samples.fight("b", 1, 15), null);
        again.setEnded(true);
        Samples.enter(archive, ManifestEntries.redacted(again, matches.get("b")));
        Samples.enter(archive, ManifestEntries.cutShort(Samples.archive(archive, Samples.fight("cut", 1, 5), null)));
        archive.sweep(Duration.ZERO);

        assertThat(verify(STUDIO))
                .isEqualTo(new ArchiveVerdict(
                        true,
                        ManifestCheckpoint.of(archive.manifest().head()),
                        "holds",
                        "valid",
                        0,
                        5,
                        4,
                        1,
                        1L,
                        0,
                        List.of()));
    }

    @Test
    void aFileIsRemoved() throws IOException {
        Files.delete(file("b", 0));
        Files.delete(file("open", 1));

        assertThat(faults(verify())).containsExactly("missing b", "missing open");
    }

    @Test
    void bytesAreChangedOrAdded() throws IOException {
        byte[] bytes = Files.readAllBytes(file("a", 0));
        bytes[100] ^= 1;
        Files.write(file("a", 0), bytes);
        Files.write(file("c", 0), new byte[1], StandardOpenOption.APPEND);

        assertThat(faults(verify())).containsExactly("changed a", "changed c");
    }

    @Test
    void aFileIsSwappedForAnotherValidFight() {
        FightWriter.copy(Samples.fight("b", 2, 15), file("b", 0), STUDIO.getPrivate());

        assertThat(faults(verify())).containsExactly("changed b");
    }

    @Test
    void aMatchIsRewrittenWithItsPartAndTheLaterChainByTheKeysHolder() throws IOException {
        List<ManifestPart> later = archive.manifest().after(2).toList();
        ArchivedMatch genuine = matches.get("b");
        removeParts(2, 3, 4, 5);
        Files.delete(file("b", 0));
        Archive insider = writer(STUDIO.getPrivate());
        ended(insider, Samples.fight("b", 2, 15), null);
        later.forEach(part -> insider.manifest().append(part.getEntries()));

        assertThat(new ArchiveVerification(archive, List.of(), List.of(STUDIO.getPublic()))
                        .run()
                        .ok())
                .as("with no checkpoint, nothing shows it")
                .isTrue();
        assertThat(faults(verify(STUDIO))).containsExactly("checkpoint");
        assertThat(faults(verification()
                        .remembering(() -> Stream.of(genuine, matches.get("a")))
                        .run()))
                .containsExactly("checkpoint", "changed b");
    }

    @Test
    void aMatchIsRewrittenByAppending() {
        ended(archive, Samples.fight("b", 2, 15), matches.get("b"));
        ended(archive, Samples.fight("open", 5, 40), matches.get("open"));

        ArchiveVerdict verdict = verify(STUDIO);

        assertThat(faults(verdict)).containsExactly("changed b", "changed open");
        assertThat(verdict.checkpoint()).isEqualTo("holds");
    }

    @Test
    void aRedactionClaimsTheOldHashForOtherEvents() {
        ArchivedMatch forged = Samples.upload(archive, Samples.fight("b", 2, 15), null);
        ArchivedMatch genuine = matches.get("b");
        forged.setLastSeq(genuine.getLastSeq());
        forged.setLastHash(genuine.getLastHash());
        forged.getFiles().get(0).setLastHash(genuine.getLastHash());
        Samples.enter(archive, ManifestEntries.redacted(forged, genuine));

        assertThat(faults(verify())).containsExactly("changed b");
    }

    @Test
    void aMatchIsDeletedAndPutBackAsAnother() {
        Samples.enter(archive, ManifestEntries.deleted(matches.get("b"), "expired"));
        ended(archive, Samples.fight("b", 2, 15), null);

        assertThat(faults(verify())).containsExactly("changed b");
    }

    @Test
    void theManifestIsCutShort() throws IOException {
        removeParts(3, 4, 5);
        assertThat(faults(verify())).containsExactlyInAnyOrder("checkpoint", "unlisted c", "unlisted open");

        Files.delete(file("c", 0));
        assertThat(faults(verification()
                        .remembering(() -> Stream.of(matches.get("c")))
                        .run()))
                .contains("missing c");
    }

    @Test
    void aPartIsRemoved() throws IOException {
        removeParts(2);

        ArchiveVerdict verdict = verify();

        assertThat(faults(verdict)).containsExactly("manifest", "unlisted b");
        assertThat(verdict.checkpoint()).isEqualTo("fails");
        assertThat(verdict.intact()).isEqualTo(3);
    }

    @Test
    void aChangeToAnyByteOfTheNewestPartFailsItsSignature() throws IOException {
        Path part = part(5);
        byte[] genuine = Files.readAllBytes(part);
        for (int at = 0; at < genuine.length; at += at < 40 || at > genuine.length - 60 ? 3 : 197) {
            byte[] changed = genuine.clone();
            changed[at] ^= 0x55;
            try {
                assertThat(RecordFile.read("part", changed, new ManifestPart()).signedBy(STUDIO.getPublic()))
                        .as("byte %d", at)
                        .isFalse();
            } catch (DamagedArchive unreadable) {
                assertThat(unreadable).hasMessageStartingWith("part cannot be read");
            }
        }
    }

    @Test
    void aPartIsChangedOrCut() throws IOException {
        byte[] bytes = Files.readAllBytes(part(1));
        bytes[bytes.length - 40] ^= 2;
        Files.write(part(1), bytes);
        Files.write(part(3), new byte[] {'O', 'b'});

        assertThat(faults(verify())).startsWith("manifest", "manifest").contains("unlisted c");
    }

    @Test
    void theKeyIsAnother() {
        ArchiveVerdict verdict = verify(STRANGER);

        assertThat(faults(verdict)).containsExactly("signature");
        assertThat(verdict.signatures()).isEqualTo("invalid");
        assertThat(verify().signatures()).isEqualTo("unchecked");
    }

    @Test
    void aKeyThatWasReplacedIsGivenToo() throws IOException {
        ended(writer(STRANGER.getPrivate()), Samples.fight("d", 1, 5), null);

        assertThat(verify(STUDIO).ok()).isFalse();
        assertThat(verify(STUDIO, STRANGER).ok()).isTrue();
    }

    @Test
    void aDeletionIsForgedWithoutTheKeyAndTheLedgerWritesOn() throws IOException {
        Samples.enter(writer(null), ManifestEntries.deleted(matches.get("a"), "expired"));
        Samples.enter(writer(STRANGER.getPrivate()), ManifestEntries.deleted(matches.get("b"), "expired"));
        ended(archive, Samples.fight("d", 1, 5), null);

        ArchiveVerdict verdict = verify(STUDIO);

        assertThat(faults(verdict)).containsExactly("signature", "missing a", "missing b");
        assertThat(verdict.faults().get(0).message()).contains("2 of the manifest's 8 parts", "part 6", "Unsigned: 1");
        assertThat(verdict.deleted()).isZero();
    }

    @Test
    void aKeyThatIsSetLaterVouchesForWhatCameBeforeAndForNoUnsignedPartAfter() throws IOException {
        removeParts(1, 2, 3, 4, 5);
        archive = writer(null);
        Stream.of("d", "e").forEach(match -> ended(archive, Samples.fight(match, 1, 5), null));
        Samples.enter(archive, ManifestEntries.deleted(matches.get("d"), "expired"));
        checkpoint = ManifestCheckpoint.of(archive.manifest().head());
        assertThat(faults(verify(STUDIO))).containsExactly("signature", "missing d");

        ended(writer(STUDIO.getPrivate()), Samples.fight("f", 1, 5), null);

        assertThat(verify(STUDIO))
                .extracting(ArchiveVerdict::ok, ArchiveVerdict::signatures, ArchiveVerdict::partsBeforeKey)
                .containsExactly(true, "valid", 3L);
        assertThat(faults(verify(STRANGER))).containsExactly("signature", "missing d");
        Samples.enter(archive, ManifestEntries.deleted(matches.get("e"), "forged"));
        ended(writer(STUDIO.getPrivate()), Samples.fight("g", 1, 5), null);
        assertThat(faults(verify(STUDIO))).containsExactly("signature", "missing e");
    }

    @Test
    void archivedRulesAreRemoved() {
        ArchivedRules rules = archive.uploadRules(OPEN.rules());
        Samples.enter(archive, ManifestEntries.rules(rules));
        archive.objects().delete(rules.getFile());

        assertThat(faults(verify())).containsExactly("rules");
    }

    @Test
    void whatTheLedgerDeletesDuringTheCheckIsNoFault() {
        WatchedStore watched = new WatchedStore(archive.objects());
        watched.before = (method, name) -> {
            if (method.equals("size")
                    && name.contains("/b-")
                    && archive.objects().size(name).isPresent()) {
                Samples.enter(archive, ManifestEntries.deleted(matches.get("b"), "expired"));
            }
        };

        ArchiveVerdict verdict = new ArchiveVerification(
                        Archive.over(watched.store, null, folder), List.of(checkpoint), List.of())
                .run();

        assertThat(verdict.faults()).isEmpty();
        assertThat(List.of(verdict.intact(), verdict.deleted())).containsExactly(3L, 1L);
    }

    @Test
    void anOutageIsNoVerdict() {
        WatchedStore watched = new WatchedStore(archive.objects());
        watched.before = (method, name) -> {
            if (method.equals("read")) {
                throw new Unavailable("away");
            }
        };

        assertThatThrownBy(
                        new ArchiveVerification(Archive.over(watched.store, null, folder), List.of(), List.of())::run)
                .isInstanceOf(Unavailable.class);
    }

    private void ended(Archive writer, Fight fight, ArchivedMatch before) {
        ArchivedMatch match = Samples.upload(writer, fight, null);
        match.setEnded(true);
        Samples.enter(writer, ManifestEntries.archived(match, before));
        matches.put(fight.match(), match);
    }

    private Archive writer(PrivateKey key) throws IOException {
        return Samples.archiveIn(folder, key);
    }

    private ArchiveVerification verification(KeyPair... keys) {
        return new ArchiveVerification(
                archive,
                List.of(checkpoint),
                Stream.of(keys).map(KeyPair::getPublic).toList());
    }

    private ArchiveVerdict verify(KeyPair... keys) {
        return verification(keys).run();
    }

    private static List<String> faults(ArchiveVerdict verdict) {
        assertThat(verdict.ok()).isFalse();
        return verdict.faults().stream()
                .map(fault -> fault.kind() + (fault.match() == null ? "" : " " + fault.match()))
                .toList();
    }

    private Path file(String match, int part) {
        return Path.of(archive.objects()
                .describe(matches.get(match).getFiles().get(part).getName()));
    }

    private Path part(long number) {
        return Path.of(archive.objects().describe(PartFiles.name(number)));
    }

    private void removeParts(long... numbers) throws IOException {
        for (long number : numbers) {
            Files.delete(part(number));
        }
    }

    private static KeyPair keys() {
        try {
            return KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
