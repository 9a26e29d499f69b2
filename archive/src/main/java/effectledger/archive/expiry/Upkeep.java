package effectledger.archive.expiry;

import effectledger.archive.Archive;
import effectledger.archive.archiving.FollowedArchive;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.background.Rounds;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.History;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Participant;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Expires this instance's matches and sweeps the store, on a thread of its own. */
public final class Upkeep implements AutoCloseable {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final int ROUNDS_IN_A_RETENTION = 20;

    /** The store is one for all, so whoever has this partition sweeps it. */
    private static final int SWEEPING_PARTITION = 0;

    private final Archive archive;
    private final FinishedMatches matches;
    private final @Nullable Expiry expiry;
    private final Duration pause;
    private final Counter expired;
    private final Counter failures;
    private final Retries pauses = new Retries();

    private Instant nextSweep = Instant.MIN;

    public Upkeep(
            Archive archive,
            FollowedArchive followed,
            History history,
            ArchiveSettings settings,
            MeterRegistry meters) {
        this.archive = archive;
        this.matches = new InHistory(history, history.archiving(), followed);
        Optional<Duration> retention = settings.retainArchive();
        this.expiry = retention.isPresent() ? new Expiry(archive, matches, retention.get()) : null;
        Duration share =
                retention.map(kept -> kept.dividedBy(ROUNDS_IN_A_RETENTION)).orElse(LONGEST_PAUSE);
        this.pause = Collections.max(List.of(SHORTEST_PAUSE, Collections.min(List.of(share, LONGEST_PAUSE))));
        this.expired = meters.counter("ledger.archive.expired");
        this.failures = meters.counter("ledger.archive.upkeep.failures");
    }

    public Upkeep start() {
        Rounds rounds = new Rounds("Deleting from the archive", pause, LONGEST_PAUSE);
        Background.start("archive-upkeep", () -> rounds.run(pauses, this::round, failures::increment));
        return this;
    }

    /** Deletes what is past {@code retain.archive} now, and returns once history shows it. */
    public Expiry.Round expireNow() {
        Expiry.Round round = expiry == null ? Expiry.Round.NOTHING : expiry.run(Instant.now());
        expired.increment((double) round.deleted());
        return round;
    }

    private void round() {
        expireNow();
        sweepIfDue();
    }

    private void sweepIfDue() {
        if (Instant.now().isAfter(nextSweep) && matches.partitions().contains(SWEEPING_PARTITION)) {
            archive.sweep();
            nextSweep = Instant.now().plus(LONGEST_PAUSE);
        }
    }

    @Override
    public void close() {
        pauses.stop();
    }

    private record InHistory(History history, ArchivingState state, FollowedArchive followed)
            implements FinishedMatches {

        @Override
        public Set<Integer> partitions() {
            return state.heldPartitions();
        }

        @Override
        public long position(int partition) {
            return state.position(partition);
        }

        @Override
        public Stream<ArchivedMatch> oldestFirst(int partition) {
            return state.archivedOldestFirst(partition);
        }

        @Override
        public List<String> players(String match) {
            return history.players(match).stream().map(Participant::getPlayer).toList();
        }

        @Override
        public void await(long part) {
            followed.awaitApplied(state, part);
        }
    }
}
