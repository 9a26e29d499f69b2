package effectledger.replay.tables;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The right to change an export's folder. It ends with its process, however that ends. */
final class FolderLock implements AutoCloseable {
    private final FileChannel channel;

    private FolderLock(FileChannel channel) {
        this.channel = channel;
    }

    /** Null if another holds it. */
    static @Nullable FolderLock take(Path folder) throws IOException {
        FileChannel channel =
                FileChannel.open(folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        FolderLock lock = null;
        try {
            lock = channel.tryLock() == null ? null : new FolderLock(channel);
            return lock;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return null;
        } finally {
            if (lock == null) {
                IOUtils.closeQuietly(channel);
            }
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(channel);
    }
}
