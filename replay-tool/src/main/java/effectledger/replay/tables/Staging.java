package effectledger.replay.tables;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * Brings a set of files into a folder all or not at all. They are written under {@code .writing}; renaming that to
 * {@code .written} commits them; then each moves to its place. After a crash, {@link #settle} throws away the one and
 * finishes the other.
 */
final class Staging {
    // So that a reader who looks for *.parquet at any depth never meets a staged file.
    private static final String SUFFIX = ".staged";

    private final Path folder;
    private final Path writing;
    private final Path written;

    Staging(Path folder) {
        this.folder = folder;
        this.writing = folder.resolve(".writing");
        this.written = folder.resolve(".written");
    }

    /** Where to write the file that is to end up at this path within the folder. */
    Path stage(Path relative) throws IOException {
        Path staged = writing.resolve(relative + SUFFIX);
        PathUtils.createParentDirectories(staged);
        return staged;
    }

    void commit() throws IOException {
        for (Path file : filesIn(writing)) {
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
        }
        Files.move(writing, written, StandardCopyOption.ATOMIC_MOVE);
        settle();
    }

    void settle() throws IOException {
        if (Files.exists(writing)) {
            PathUtils.deleteDirectory(writing);
        }
        if (Files.exists(written)) {
            for (Path file : filesIn(written)) {
                String staged = written.relativize(file).toString();
                Path place = folder.resolve(staged.substring(0, staged.length() - SUFFIX.length()));
                PathUtils.createParentDirectories(place);
                Files.move(file, place, StandardCopyOption.ATOMIC_MOVE);
            }
            PathUtils.deleteDirectory(written);
        }
    }

    static List<Path> filesIn(Path tree) throws IOException {
        try (Stream<Path> paths = Files.walk(tree)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
