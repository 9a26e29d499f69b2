package effectledger.replay.cases;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A folder for the parts of a case. It names them by number, so that no name from a case ever becomes a path. */
final class Scratch implements AutoCloseable {
    private final Path folder;
    private int files;

    Scratch() throws IOException {
        folder = Files.createTempDirectory("ledger-case-");
        folder.toFile().deleteOnExit(); // For Ctrl-C.
    }

    Path newFile() {
        Path file = folder.resolve(++files + ".part");
        file.toFile().deleteOnExit();
        return file;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(folder.toFile());
    }
}
