package effectledger.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Folders that are kept as ZIP files. */
final class Zips {
    private Zips() {}

    /** Returns the folder. */
    static Path unpack(Path file, Path folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            copy(zip.getPath("/"), folder);
        }
        return folder;
    }

    static void pack(Path folder, Path file) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            copy(folder, zip.getPath("/"));
        }
    }

    /** Without the ledger's log and RocksDB's, which tell of the machine and are no part of the data. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = from.relativize(file).toString();
                if (!name.matches("(logs/.*|[^/]*\\.log|.*/LOG(\\.old.*)?)")) {
                    Files.createDirectories(to.resolve(name).getParent());
                    Files.copy(file, to.resolve(name));
                }
            }
        }
    }
}
