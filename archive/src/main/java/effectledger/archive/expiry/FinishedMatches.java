package effectledger.archive.expiry;

import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The wholly archived matches that this instance looks after, as history knows them. */
public interface FinishedMatches {
    Set<Integer> partitions();

    /** The part of the manifest as of which a partition's matches are known, or a later one. */
    long position(int partition);

    /** Those that are not deleted, by their ends. Lazy. */
    Stream<ArchivedMatch> oldestFirst(int partition);

    List<String> players(String match);

    /** Returns once every partition here shows a part, or throws {@link Unavailable}. */
    void await(long part);
}
