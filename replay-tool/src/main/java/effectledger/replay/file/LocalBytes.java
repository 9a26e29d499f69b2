package effectledger.replay.file;

import effectledger.replay.DamagedFight;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A fight file on this machine. */
record LocalBytes(Path path, long size) implements FightBytes {
    static LocalBytes of(Path path) {
        if (!Files.isRegularFile(path)) {
            throw new DamagedFight(path + (Files.exists(path) ? ": is not a file." : ": there is no such file."));
        }
        try {
            return new LocalBytes(path, Files.size(path));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public FightBytes asTheyAreNow() {
        return of(path);
    }

    @Override
    public FightBytes.Reader open() {
        try {
            return new Opened(new RandomAccessFile(path.toFile(), "r"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Opened(RandomAccessFile file) implements FightBytes.Reader {
        @Override
        public byte[] read(long offset, int length) {
            byte[] bytes = new byte[length];
            try {
                file.seek(offset);
                file.readFully(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes;
        }

        @Override
        public void close() {
            try {
                file.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
