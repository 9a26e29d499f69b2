package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.HistoryHead;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What this instance's partitions of history know of the archive, for those who archive, trim, expire and erase.
 * Thread-safe. A call about a partition that is not among the {@link #heldPartitions} throws {@link Unavailable}.
 */
public final class ArchivingState {
    /** The one that notes which rules are archived. */
    public static final int PARTITION_OF_RULES = 0;

    private static final long POLL_MILLIS = 10;

    private final Partitions partitions;
    private final Map<Integer, HeldPartition> held;
    private final @Nullable MatchArchive archive;

    ArchivingState(Partitions partitions, Map<Integer, HeldPartition> held, @Nullable MatchArchive archive) {
        this.partitions = partitions;
        this.held = held;
        this.archive = archive;
    }

    /** Those here that have caught up with the manifest. None while archiving is off. */
    public Set<Integer> heldPartitions() {
        return held.entrySet().stream()
                .filter(entry -> entry.getValue().isCurrent())
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public int partitionOf(String match) {
        return partitions.of(match);
    }

    /** The last part of the manifest that a partition has applied and committed. What is read afterwards is no older. */
    public long position(int partition) {
        return current(partition).position().applied().part();
    }

    /**
     * Asks the store whether its manifest is the one that the partitions here have followed, caught up or not. All else here
     * is what history remembers, which an archive that was swapped, emptied or restored no longer bears out.
     *
     * @throws BadSetup if it is not
     */
    public void requireFollowed() {
        held.values().stream()
                .map(HeldPartition::manifest)
                .filter(Objects::nonNull)
                .map(ManifestPosition::applied)
                .distinct()
                .forEach(applied -> applied.requireIn(requireNonNull(archive)));
    }

    /** Waits until every partition here has applied a part, and says whether that came within the limit. */
    public boolean awaitApplied(long part, Duration limit) {
        long start = System.nanoTime();
        Retries pauses = new Retries();
        while (!held.values().stream()
                .allMatch(one -> one.isCurrent() && one.position().applied().part() >= part)) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            pauses.pause(POLL_MILLIS);
        }
        return true;
    }

    /**
     * Gives a wait, which ends once all that the partition has shown by then is committed. It throws {@link Unavailable} if the
     * task that has the partition now is closed first.
     */
    public Runnable commitOf(int partition) {
        ManifestPosition position = current(partition).position();
        return () -> {
            if (!position.awaitCommit()) {
                throw moved();
            }
        };
    }

    /**
     * The last event that the manifest holds: 0 for none, and {@link Long#MAX_VALUE} if it holds all or deleted them. So
     * too for an ended match that history was rebuilt without, since it could use nothing that the topic has of it.
     */
    public long archivedThrough(String match) {
        PartitionStore partition = storeOf(match);
        return partition
                .blocks()
                .head(match)
                .map(head -> Heads.archivedWhole(head).isPresent() ? Long.MAX_VALUE : Heads.archivedSeq(head))
                .or(() -> partition
                        .removal()
                        .absence(match)
                        .filter(why -> !MatchRemoval.mayGoOn(why))
                        .map(gone -> Long.MAX_VALUE))
                .orElse(0L);
    }

    /** Whether history has any of a match. */
    public boolean knows(String match) {
        return storeOf(match).blocks().head(match).isPresent();
    }

    /** What the manifest last said of a match, unless that it is deleted. */
    public Optional<ArchivedMatch> archived(String match) {
        return storeOf(match).blocks().head(match).map(HistoryHead::getArchived);
    }

    /** For a reader who found an entry's files damaged: throws {@link Unavailable} or {@link MatchGone} if they were dropped on record. */
    public void requireLatest(ArchivedMatch entry) {
        HeldPartition one = held.get(partitions.of(entry.getMatch()));
        if (one == null) {
            throw moved();
        }
        one.stored().events().requireLatest(entry);
    }

    /** The matches that are wholly archived and not deleted, by their ends. Lazy. */
    public Stream<ArchivedMatch> archivedOldestFirst(int partition) {
        return current(partition)
                .stored()
                .queues()
                .upTo(HistoryKeys.ARCHIVED, Long.MAX_VALUE)
                .flatMap(head -> Heads.archivedWhole(head).stream());
    }

    /** How many matches here are wholly archived and not deleted. It stops counting at a limit. */
    public long countArchived(long limit) {
        return held.values().stream()
                .flatMap(one -> one.stored().queues().timesUpTo(HistoryKeys.ARCHIVED, Long.MAX_VALUE))
                .limit(limit)
                .count();
    }

    /** The matches that ended up to a time and are not wholly archived, oldest first. Lazy. */
    public Stream<HistoryHead> endedUpTo(int partition, long millis) {
        return current(partition).stored().queues().upTo(HistoryKeys.ENDED, millis);
    }

    /** The open matches with an event that arrived up to a time and is not archived, oldest first. Lazy. */
    public Stream<HistoryHead> openUpTo(int partition, long millis) {
        return current(partition).stored().queues().upTo(HistoryKeys.OPEN, millis);
    }

    /** The times by which {@link #endedUpTo} goes, for all partitions here. It needs no word from the archive. Lazy. */
    public Stream<Long> endTimesUpTo(long millis) {
        return held.values().stream().flatMap(one -> one.stored().queues().timesUpTo(HistoryKeys.ENDED, millis));
    }

    /** The same for {@link #openUpTo}. */
    public Stream<Long> openTimesUpTo(long millis) {
        return held.values().stream().flatMap(one -> one.stored().queues().timesUpTo(HistoryKeys.OPEN, millis));
    }

    /** Whether an ended match's result has yet to be sent. History sends none for an archived match, so it must wait. */
    public boolean owesResult(String match) {
        return current(partitions.of(match)).results().owes(match);
    }

    /** Whether the manifest has a version of the rules. */
    public boolean hasRules(String hash) {
        return ofRules(HistoryKeys.ARCHIVED_RULES.and(hash)).isPresent();
    }

    /** The hash that the manifest entered last under a name, which is given in lower case. */
    public Optional<String> newestRules(String nameKey) {
        return ofRules(HistoryKeys.NEWEST_RULES.and(nameKey)).map(hash -> new String(hash, UTF_8));
    }

    private Optional<byte[]> ofRules(StoreKey key) {
        return current(PARTITION_OF_RULES).stored().store().get(key);
    }

    private PartitionStore storeOf(String match) {
        return current(partitions.of(match)).stored();
    }

    private HeldPartition current(int partition) {
        HeldPartition one = held.get(partition);
        if (one == null || !one.isCurrent()) {
            throw moved();
        }
        return one;
    }

    private static Unavailable moved() {
        return new Unavailable("This partition of history is on another instance, or has yet to read the manifest.");
    }
}
