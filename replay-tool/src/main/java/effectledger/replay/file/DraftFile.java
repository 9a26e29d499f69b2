package effectledger.replay.file;

import effectledger.replay.BadQuestion;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** A file that gets its name only once it is complete and on disk. */
public final class DraftFile {
    private final Path target;
    private final Path temporary;
    private final FileOutputStream out;

    public DraftFile(Path target) throws IOException {
        Path folder = target.toAbsolutePath().getParent();
        if (folder == null || (Files.exists(target) && !Files.isRegularFile(target))) {
            throw new BadQuestion(target + ": is not a file. Name the file to write.");
        }
        Files.createDirectories(folder);
        this.target = target;
        this.temporary = folder.resolve("." + UUID.randomUUID() + ".part");
        this.out = new FileOutputStream(temporary.toFile());
        temporary.toFile().deleteOnExit(); // For Ctrl-C.
    }

    public OutputStream out() {
        return out;
    }

    public void publish() throws IOException {
        out.getFD().sync();
        out.close();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Leaves nothing behind but what was published. */
    public void discard() throws IOException {
        out.close();
        Files.deleteIfExists(temporary);
    }
}
