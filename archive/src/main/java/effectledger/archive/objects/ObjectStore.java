package effectledger.archive.objects;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Named runs of bytes. A write is seen whole or not at all, and is durable when it returns. Thread-safe.
 *
 * <p>Every method throws {@link Unavailable} if the store cannot answer. A write that throws may still have happened.
 * Names are {@link ObjectNames#checked}.
 */
public interface ObjectStore extends AutoCloseable {
    /** The most that {@link #get} takes into memory. */
    int LARGEST_RECORD_BYTES = 64 << 20;

    /** The file that {@link #checkWritable} leaves. */
    String PROBE = "probe.txt";

    String PROBE_TEXT = "The ledger checks that it cannot create this file twice.\n";

    /** What messages call the object of that name, or with an empty name the store. It holds no secret. */
    String describe(String name);

    /** Throws a {@link BadSetup} if writing cannot work without a change, or if {@link #create} would overwrite. */
    void checkWritable();

    void put(String name, Path file);

    void put(String name, byte[] bytes);

    /** Writes only if the name is free, and says whether it was. Of several who race, one wins. */
    boolean create(String name, byte[] bytes);

    /** Up to {@code length} bytes: fewer where the object ends, and none if it is not there. */
    byte[] read(String name, long offset, int length);

    /** A whole small object. */
    Optional<byte[]> get(String name);

    OptionalLong size(String name);

    /**
     * The names in a folder and below it that sort after {@code after}, in order, read as they are asked for.
     *
     * @param folder ends with a slash
     */
    Stream<String> list(String folder, String after);

    /** Does nothing if there is no such object. */
    void delete(String name);

    /** Removes what is left of writes that began before then and have not finished. One that is still under way fails. */
    void dropUnfinished(Instant begunBefore);

    @Override
    default void close() {}
}
