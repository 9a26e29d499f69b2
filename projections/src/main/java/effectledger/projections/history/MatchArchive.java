package effectledger.projections.history;

import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.ManifestPart;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What history needs of the archive. Thread-safe. Any call may wait for the network, so none is made on a stream thread.
 * An outage throws {@link Unavailable}; anything else that is thrown means that a file is missing or damaged.
 */
public interface MatchArchive {
    /** The number of the manifest's newest part, or 0. It may be a moment out of date, so asking often is cheap. */
    long newestPart();

    /** The manifest's parts after a number, in order. Lazy: close it. */
    Stream<Part> partsAfter(long number);

    /** The hash that the store has for a part now. Empty if it has no such part. */
    Optional<Hash> hashOf(long part);

    /** Whether the store now has an entry for a match in a later part than this. */
    boolean hasEntryAfter(long part, String match);

    Reader read(ArchivedMatch match);

    /** A part of the manifest, and the hash of its file. */
    record Part(ManifestPart content, Hash hash) {}

    /** One match's files. It fetches only what is asked for. */
    interface Reader {
        Rules rules();

        /** From that event to the last. Lazy: close it. */
        Stream<Event> events(long fromSeq);

        Optional<Checkpoint> checkpointBeforeSeq(long seq);

        Optional<Checkpoint> checkpointBeforeTime(long tMicros);
    }
}
