package effectledger.replay.tables;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Changes a folder's files all or not at all. New files, and a list of those to remove, are written under
 * {@code .writing}; renaming that to {@code .written} commits them; then each is carried out. After a crash,
 * {@link #settle} throws away the one and finishes the other.
 */
final class Staging {
    // So that a reader who looks for *.parquet at any depth never meets a staged file.
    private static final String SUFFIX = ".staged";

    private static final String REMOVALS = "removals";

    private final Path folder;
    private final Path writing;
    private final Path written;

    Staging(Path folder) {
        this.folder = folder;
        this.writing = folder.resolve(".writing");
        this.written = folder.resolve(".written");
    }

    /** Where to write what is to become this file of the folder. */
    Path stage(Path file) throws IOException {
        Path staged = writing.resolve(folder.relativize(file) + SUFFIX);
        PathUtils.createParentDirectories(staged);
        return staged;
    }

    /** Has these files of the folder go with the commit. */
    void remove(Collection<Path> files) throws IOException {
        if (!files.isEmpty()) {
            List<String> names = files.stream()
                    .map(file -> folder.relativize(file).toString())
                    .toList();
            Files.write(Files.createDirectories(writing).resolve(REMOVALS), names, CREATE, APPEND);
        }
    }

    void commit() throws IOException {
        if (!Files.exists(writing)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(writing)) {
            for (Path path : paths.toList()) {
                force(path);
            }
        }
        Files.move(writing, written, StandardCopyOption.ATOMIC_MOVE);
        // No removal may reach the disk before the commit does.
        force(folder);
        settle();
    }

    /** Whether a commit has been carried out only in part, so that rows may be missing or there twice. */
    boolean isUnsettled() {
        return Files.exists(written);
    }

    void settle() throws IOException {
        if (Files.exists(writing)) {
            PathUtils.deleteDirectory(writing);
        }
        if (Files.exists(written)) {
            moveIn();
            removeListed();
            PathUtils.deleteDirectory(written);
        }
    }

    static List<Path> filesIn(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    private void moveIn() throws IOException {
        for (Path file : filesIn(written)) {
            String staged = written.relativize(file).toString();
            if (staged.endsWith(SUFFIX)) {
                Path place = folder.resolve(staged.substring(0, staged.length() - SUFFIX.length()));
                PathUtils.createParentDirectories(place);
                Files.move(file, place, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private void removeListed() throws IOException {
        Path list = written.resolve(REMOVALS);
        if (Files.exists(list)) {
            for (String name : Files.readAllLines(list)) {
                Path file = folder.resolve(name);
                // A folder may come from someone else, and a query settles it.
                if (Files.exists(file) && file.toRealPath().startsWith(folder.toRealPath())) {
                    Files.delete(file);
                }
            }
        }
    }

    private static void force(Path fileOrFolder) throws IOException {
        try (FileChannel channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }
}
