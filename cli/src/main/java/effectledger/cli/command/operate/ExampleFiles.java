package effectledger.cli.command.operate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The files of the examples that the jar carries. */
public final class ExampleFiles {
    private ExampleFiles() {}

    /** Copies the file with that path under {@code examples} to the same path under the folder. */
    public static Path unpack(String name, Path folder) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream example = Objects.requireNonNull(ExampleFiles.class.getResourceAsStream(name), name)) {
            Files.copy(example, file);
        }
        return file;
    }
}
