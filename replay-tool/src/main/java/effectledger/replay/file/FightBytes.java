package effectledger.replay.file;

import effectledger.replay.DamagedFight;
import java.nio.file.Path;

/** The bytes of a fight file, wherever they lie. They do not change. */
public interface FightBytes {
    /** A file on this machine; a {@link DamagedFight} if there is none. */
    static FightBytes of(Path path) {
        return LocalBytes.of(path);
    }

    /** What messages call the file. */
    String name();

    long size();

    Reader open();

    /** For a verification, which cannot take it on trust that they have not changed since they were opened. */
    default FightBytes asTheyAreNow() {
        return this;
    }

    /** For one thread. */
    interface Reader extends AutoCloseable {
        /** Exactly that many bytes, which must lie within the file. */
        byte[] read(long offset, int length);

        @Override
        default void close() {}
    }
}
