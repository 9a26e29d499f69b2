package effectledger.archive.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.failures.Unavailable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    ObjectStore fresh() throws IOException {
        return new FolderStore(Files.createDirectory(folder.resolve("archive")));
    }

    @Test
    void aFolderThatHasGoneIsAnOutageAndIsNotMadeAgain() throws IOException {
        store.put("a/b", new byte[1]);
        Files.move(folder.resolve("archive"), folder.resolve("unmounted"));

        List<Runnable> calls = List.of(
                () -> store.get("a/b"),
                () -> store.read("a/b", 0, 1),
                () -> store.list("a/", ""),
                () -> store.delete("a/b"),
                () -> store.create("a/b", new byte[1]));
        assertThat(calls).allSatisfy(call -> assertThatThrownBy(call::run)
                .isInstanceOf(Unavailable.class)
                .hasMessageContaining("no such folder"));
        assertThat(folder.resolve("archive")).doesNotExist();
    }

    @Test
    void whatACrashLeftHalfWrittenIsDropped() throws IOException {
        Path left = Files.writeString(folder.resolve("archive/.unfinished/1"), "half");

        store.dropUnfinished(Instant.now().minusSeconds(3600));
        assertThat(left).exists();
        store.dropUnfinished(Instant.now());
        assertThat(left).doesNotExist();
    }
}
