package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.archive.Archive;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.PartFiles;
import effectledger.archive.objects.FolderStore;
import effectledger.testkit.Pem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code checkpoint} and {@code verify --all} with no server. */
class CheckpointTest {
    @TempDir
    Path folder;

    private Path root;
    private Path key;
    private Archive archive;

    @BeforeEach
    void fill() throws IOException, GeneralSecurityException {
        KeyPair keys = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        key = Pem.write(folder.resolve("studio.pub"), keys.getPublic());
        root = Files.createDirectory(folder.resolve("archive"));
        archive = Archive.over(new FolderStore(root), keys.getPrivate(), folder);
        grow();
    }

    @Test
    void aCheckpointIsReadHoweverItWasSaved() throws IOException {
        String text = ledger("checkpoint", "--archive", root).text();
        String json = ledger("checkpoint", "--archive", root, "--json").text();
        grow();
        List<byte[]> saved = List.of(
                text.getBytes(UTF_8),
                text.replace("\n", "\r\n\r\n").getBytes(StandardCharsets.UTF_16),
                (text + ledger("checkpoint", "--archive", root).text()).getBytes(UTF_8),
                ("\uFEFF" + json + json.replace(",", ",\n  ")).getBytes(UTF_8));

        for (byte[] bytes : saved) {
            Printed verdict = verify(Files.write(folder.resolve("saved"), bytes), "--key", key, "--json")
                    .json();
            assertThat(verdict.text("checkpoint") + " " + verdict.text("signatures"))
                    .isEqualTo("holds valid");
        }
    }

    @Test
    void everyCheckpointInAFileMustHold() throws IOException {
        String first = ledger("checkpoint", "--archive", root).text();
        grow();
        Path both = Files.writeString(
                folder.resolve("both"), ledger("checkpoint", "--archive", root).text() + first);
        archive.objects().delete(PartFiles.name(2));

        assertThat(verify(both).exits(1).out()).contains("The checkpoint is of 2 parts, and the manifest has only 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "checkpoint 1:abc", "{\"parts\": 1}", "{\"parts\": 1, \"hash\": {}}", "{", "[]"})
    void whatIsNoCheckpointIsRefusedAndNeverTakenForNone(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("bad"), text);

        assertThat(verify(file).exits(2).err()).contains(file.toString(), "ledger checkpoint > FILE");
    }

    @Test
    void aMistypedPlaceIsNoEmptyArchive() {
        assertThat(ledger("verify", "--all", "--archive", folder).exits(2).err())
                .contains("holds no archive");
        assertThat(ledger("checkpoint", "--archive", folder.resolve("none"))
                        .exits(2)
                        .err())
                .contains("no such folder");
        assertThat(ledger("checkpoint", "--archive", "https://example.com")
                        .exits(2)
                        .err())
                .contains("s3://bucket/prefix");
        assertThat(ledger("verify", "m", "--archive", root).exits(2).err()).contains("Give it with --all");
        assertThat(ledger("verify").exits(2).err()).contains("Give a FIGHT");
    }

    private Run verify(Path checkpoint, Object... more) {
        return ledger(Stream.concat(
                        Stream.of("verify", "--all", "--archive", root, "--checkpoint", checkpoint), Stream.of(more))
                .toArray());
    }

    private void grow() {
        archive.manifest().append(List.of(ManifestEntries.erasure("a part")));
    }
}
