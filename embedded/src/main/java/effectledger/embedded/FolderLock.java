package effectledger.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sole use of a data folder. The system lets go of it when the process ends, however it ends. */
public final class FolderLock implements AutoCloseable {
    // Closing any channel to a file drops the whole process's lock on it, so a second one must never be opened.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final FileChannel channel;

    private FolderLock(Path folder, FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
    }

    /**
     * Takes the folder, making it if need be.
     *
     * @throws StartupException if it is in use, or cannot be written to
     */
    public static FolderLock acquire(Path data) {
        try {
            Path folder = Files.createDirectories(data).toRealPath();
            synchronized (HELD) {
                if (!HELD.contains(folder)) {
                    FileChannel channel = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
                    if (channel.tryLock() != null) {
                        HELD.add(folder);
                        return new FolderLock(folder, channel);
                    }
                    channel.close();
                }
            }
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot keep data in " + data + " (" + e.getMessage() + "). Choose a folder you can write to.", e);
        }
        throw new StartupException(
                "The data folder " + data + " is in use by another ledger. Stop that one, or choose another folder.",
                null);
    }

    /** The folder, as an absolute path. */
    public Path folder() {
        return folder;
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD.remove(folder);
        }
    }
}
