package effectledger.archive.expiry;

import effectledger.archive.Appended;
import effectledger.archive.Archive;
import effectledger.archive.holds.HeldNow;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * Deletes the matches that ended more than {@code retain.archive} ago, except those that are held. A deletion is an entry
 * in the manifest, and the files follow it. Thread-safe.
 */
public final class Expiry {
    static final String REASON = "it was older than retain.archive.";

    private static final int MOST_IN_A_PART = 500;

    /** How many matches a round deleted, and how many were as old but are held. */
    public record Round(long deleted, long held) {
        public static final Round NOTHING = new Round(0, 0);

        Round and(Round more) {
            return new Round(deleted + more.deleted, held + more.held);
        }
    }

    private final Archive archive;
    private final FinishedMatches matches;
    private final Duration retention;

    public Expiry(Archive archive, FinishedMatches matches, Duration retention) {
        this.archive = archive;
        this.matches = matches;
        this.retention = retention;
    }

    /** Returns once history shows the deletions. */
    public synchronized Round run(Instant now) {
        long endedBy = now.minus(retention).toEpochMilli();
        Round round = Round.NOTHING;
        for (int partition : matches.partitions()) {
            round = round.and(expire(partition, endedBy));
        }
        return round;
    }

    private Round expire(int partition, long endedBy) {
        long deleted = 0;
        while (true) {
            // In this order: a hold that is not among those read is then noted after the position, and stops the
            // deletion.
            long since = matches.position(partition);
            if (due(partition, endedBy).findAny().isEmpty()) {
                return new Round(deleted, 0);
            }
            HeldNow held = archive.holds().now();
            List<ManifestEntry> deletions = due(partition, endedBy)
                    .filter(match ->
                            held.isEmpty() || !held.covers(match.getMatch(), matches.players(match.getMatch())))
                    .limit(MOST_IN_A_PART)
                    .map(match -> ManifestEntries.deleted(match, REASON))
                    .toList();
            if (deletions.isEmpty()) {
                return new Round(deleted, due(partition, endedBy).count());
            }
            Appended appended = archive.enter(since, deletions);
            deleted += appended.entered().size();
            matches.await(appended.position());
        }
    }

    private Stream<ArchivedMatch> due(int partition, long endedBy) {
        return matches.oldestFirst(partition).takeWhile(match -> match.getEndedAt() <= endedBy);
    }
}
