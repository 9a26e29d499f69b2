package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.store.SortedMerge;
import effectledger.plumbing.store.Store;
import effectledger.projections.history.blocks.Tail;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/**
 * Questions to the partitions of history that this instance holds. Thread-safe, and safe beside the writer.
 *
 * <p>Every answer derives from committed events alone, and shows a match only between two commands. Any call, and
 * reading any stream, throws {@link Unavailable} if a partition that it needs is elsewhere or being restored.
 */
public final class History {
    /** The order of {@link #matches}, for merging the answers of several instances. */
    public static final Comparator<MatchSummary> NEWEST_FIRST = Comparator.comparingLong(MatchSummary::getStartedAt)
            .thenComparing(
                    match -> match.getMatch().getBytes(UTF_8),
                    Comparator.<byte[]>comparingInt(id -> id.length).thenComparing(Arrays::compareUnsigned))
            .reversed();

    private final Partitions partitions;
    private final TopicCodec<Event> codec;
    private final @Nullable MatchArchive archive;
    private final Map<Integer, HeldPartition> parts = new ConcurrentHashMap<>();
    private final ArchivingState archiving;
    private final Map<String, Set<Runnable>> watchers = new ConcurrentHashMap<>();
    private volatile boolean caughtUp;
    private volatile Predicate<Set<Integer>> allAssigned = held -> false;

    History(Partitions partitions, TopicCodec<Event> codec, @Nullable MatchArchive archive) {
        this.partitions = partitions;
        this.codec = codec;
        this.archive = archive;
        archiving = new ArchivingState(partitions, parts, archive);
    }

    public ArchivingState archiving() {
        return archiving;
    }

    /** Whether questions about this match can be answered here and now. */
    public boolean holds(String match) {
        HeldPartition part = parts.get(partitions.of(match));
        return caughtUp && part != null && part.isWhole();
    }

    /** The match after the last whole command that history has; empty if it has none. */
    public Optional<MatchSummary> summary(String match) {
        return partOf(match).blocks().shown(match);
    }

    /** Where the match stands with the archive; empty if history does not have the match. */
    public Optional<HistoryHead> head(String match) {
        return partOf(match).blocks().head(match);
    }

    /** Why there is no {@link #summary} of a match that the archive's manifest knows. */
    public Optional<MatchGone> gone(String match) {
        return partOf(match).removal().absence(match).map(absence -> new MatchGone(match, absence));
    }

    /** Those who took part, by player id. */
    public List<Participant> players(String match) {
        return partOf(match).indexes().players(match);
    }

    /** This instance's matches in which a spawn or sync names a player, even one that was refused. */
    public List<String> naming(String player) {
        Stream<String> played =
                matches(new MatchFilter(player, null, null, null)).map(MatchSummary::getMatch);
        Stream<String> refused = parts.values().stream()
                .flatMap(part -> part.stored().indexes().turnedAway.matchesOf(player));
        return Stream.concat(played, refused).distinct().toList();
    }

    /** Whether a match is one of those. */
    public boolean names(MatchSummary match, String player) {
        return partOf(match.getMatch()).indexes().names(match, player);
    }

    /** The events between two seqs, both included, as far as {@link #summary} goes. Lazy: close it. */
    public Stream<Event> events(String match, long fromSeq, long toSeq) {
        long lastSeq = Math.min(toSeq, lastSeq(match));
        return fromSeq > lastSeq ? Stream.empty() : partOf(match).events().between(match, fromSeq, lastSeq);
    }

    /** The newest checkpoint at or before an event. */
    public Optional<Checkpoint> checkpointBeforeSeq(String match, long seq) {
        return partOf(match).events().checkpointBeforeSeq(match, Math.min(seq, lastSeq(match)));
    }

    /** The newest checkpoint at or before both a time and an event. */
    public Optional<Checkpoint> checkpointBeforeTime(String match, long tMicros, long seq) {
        long lastSeq = Math.min(seq, lastSeq(match));
        return partOf(match)
                .events()
                .checkpointBeforeTime(match, tMicros)
                .flatMap(found -> found.getHeader().getSeq() <= lastSeq
                        ? Optional.of(found)
                        : checkpointBeforeSeq(match, lastSeq));
    }

    /** This instance's matches, {@link #NEWEST_FIRST}. Lazy. */
    public Stream<MatchSummary> matches(MatchFilter filter) {
        return merged(indexes -> indexes.matches(filter));
    }

    /** Empty until the match has ended and its result has been worked out. */
    public Optional<MatchResult> result(String match) {
        return partOf(match).store().get(HistoryKeys.RESULTS.and(match)).map(HistoryKeys.RESULT::decode);
    }

    /** Whether questions across this instance's matches can be answered now. */
    public boolean isWhole() {
        return isWhole(Map.copyOf(parts));
    }

    /** Whether every match that has ended here has its result, committed to the results topic. It never throws. */
    public boolean owesNoResults() {
        Map<Integer, HeldPartition> held = Map.copyOf(parts);
        return isWhole(held)
                && held.values().stream().allMatch(part -> part.results().owesNothing());
    }

    /** The findings of those of {@link #matches} in which the filter's player may be a suspect. Lazy. */
    public Stream<MatchFinding> findingsSuspecting(MatchFilter filter) {
        return findings(merged(indexes -> indexes.suspecting(filter)), MatchFilter.ALL);
    }

    /** The findings of some matches, in order within each; if the filter has a player, only those about them. Lazy. */
    public Stream<MatchFinding> findings(Stream<MatchSummary> matches, MatchFilter filter) {
        return matches.flatMap(match -> partOf(match.getMatch()).indexes().findings(match, filter::admits));
    }

    /** One match's findings, in order. Lazy. */
    public Stream<MatchFinding> findings(String match) {
        return summary(match).stream()
                .flatMap(summary -> partOf(match).indexes().findings(summary, finding -> true));
    }

    /** Calls a listener whenever the match may have grown or moved. It runs on the writer's thread: only signal from it. */
    public Subscription watch(String match, Runnable listener) {
        @SuppressWarnings("UnnecessaryMethodReference") // A new object, so that one listener can watch twice.
        Runnable own = listener::run;
        watchers.merge(match, Set.of(own), (others, one) -> Stream.concat(others.stream(), one.stream())
                .collect(Collectors.toSet()));
        return () -> watchers.computeIfPresent(match, (unused, all) -> {
            Set<Runnable> others =
                    all.stream().filter(other -> !other.equals(own)).collect(Collectors.toSet());
            return others.isEmpty() ? null : others;
        });
    }

    /** Waits until the match has an event after {@code seq}, and says whether that came within the limit. */
    public boolean awaitBeyond(String match, long seq, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        Semaphore grown = new Semaphore(0);
        try (Subscription unused = watch(match, grown::release)) {
            while (lastSeq(match) <= seq) {
                if (!grown.tryAcquire(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private Stream<MatchSummary> merged(Function<MatchIndexes, Stream<MatchSummary>> ofPartition) {
        Map<Integer, HeldPartition> held = Map.copyOf(parts);
        if (!isWhole(held)) {
            throw new Unavailable("History is being moved or restored.");
        }
        return SortedMerge.of(
                held.values().stream()
                        .map(part -> part.stored().indexes())
                        .map(ofPartition)
                        .toList(),
                NEWEST_FIRST);
    }

    private boolean isWhole(Map<Integer, HeldPartition> held) {
        return caughtUp
                && allAssigned.test(held.keySet())
                && held.values().stream().allMatch(HeldPartition::isWhole);
    }

    private long lastSeq(String match) {
        Optional<MatchSummary> summary = summary(match);
        if (summary.isEmpty() && archive != null) {
            // A reader in mid-answer must not take a match that was deleted for one with no events.
            gone(match).ifPresent(gone -> {
                throw gone;
            });
        }
        return summary.map(MatchSummary::getSeq).orElse(0L);
    }

    private PartitionStore partOf(String match) {
        HeldPartition part = parts.get(partitions.of(match));
        if (part == null || !caughtUp) {
            throw new Unavailable("The history of this match is on another instance, or being restored.");
        }
        if (!part.isWhole()) {
            throw new Unavailable("History has yet to read the archive.");
        }
        return part.stored();
    }

    /** Whether a store is new and has yet to read the manifest to its end. */
    boolean awaitsArchive() {
        return !parts.values().stream().allMatch(HeldPartition::isWhole);
    }

    boolean isCaughtUp() {
        return caughtUp;
    }

    /** Until then it answers nothing: a match that it has yet to read would pass for one that does not exist. */
    void markCaughtUp() {
        caughtUp = true;
    }

    /** Says how to tell that the partitions held are all that this instance was given. */
    void completeWhen(Predicate<Set<Integer>> allAssigned) {
        this.allAssigned = allAssigned;
    }

    PartitionStore open(
            int partition,
            Store store,
            ConcurrentMap<String, Tail> tails,
            ResultWriter results,
            @Nullable ManifestPosition manifest) {
        PartitionStore stored = PartitionStore.of(store, tails, codec, archive);
        parts.put(partition, new HeldPartition(stored, results, manifest));
        return stored;
    }

    /** An equal part for each partition here. */
    long shareOf(long bytes) {
        return bytes / Math.max(1, parts.size());
    }

    void close(int partition, Store store) {
        parts.computeIfPresent(
                partition, (unused, part) -> part.stored().store().equals(store) ? null : part);
        watchers.keySet().stream()
                .filter(match -> partitions.of(match) == partition)
                .forEach(this::grew);
    }

    void grew(String match) {
        watchers.getOrDefault(match, Set.of()).forEach(Runnable::run);
    }
}
