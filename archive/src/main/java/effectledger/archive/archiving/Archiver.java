package effectledger.archive.archiving;

import static java.util.Objects.requireNonNull;

import effectledger.archive.Appended;
import effectledger.archive.Archive;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.background.Rounds;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.plumbing.upgrade.NotUpgraded;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.History;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.ManifestEntry;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Archives the matches of this instance's partitions of history as they fall due, on threads of its own. It only adds to
 * the archive: history drops a match's events when it reads the entry. Thread-safe; one round runs at a time.
 */
public final class Archiver implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Archiver.class);
    private static final Rounds ROUNDS = new Rounds("Archiving", Duration.ofSeconds(1), Duration.ofSeconds(15));
    private static final long POLL_MILLIS = 20;
    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final int MOST_FRUITLESS_BATCHES = 3;
    /** How many due matches of a partition are listed at a time. */
    private static final int PAGE = 1_000;

    private final History history;
    private final ArchivingState state;
    private final Archive archive;
    private final FollowedArchive followed;
    private final RulesTopic rules;
    private final DueMatches due;
    private final MatchUpload matchUpload;
    private final RulesUpload rulesUpload;
    private final StuckMatches stuck = new StuckMatches();
    private final ArchiveMeters meters;
    private final Retries pauses = new Retries();
    private final ExecutorService threads =
            Executors.newFixedThreadPool(Batch.UPLOADS_AT_ONCE + 1, Background.threads("archiver"));

    /** @param followed what that history follows */
    public Archiver(
            History history,
            Archive archive,
            FollowedArchive followed,
            RulesTopic rules,
            ArchiveSettings settings,
            MeterRegistry registry) {
        this.history = history;
        this.archive = archive;
        this.followed = followed;
        this.rules = rules;
        state = history.archiving();
        due = new DueMatches(state, settings);
        matchUpload = new MatchUpload(history, rules, archive);
        rulesUpload = new RulesUpload(state, rules, archive);
        meters = new ArchiveMeters(
                registry,
                due,
                () -> history.isWhole() && !rules.features().level().isFirst(),
                stuck::count);
    }

    /** From now on it archives unasked. */
    public Archiver start() {
        threads.execute(() -> {
            try {
                ROUNDS.run(pauses, this::round, meters::failed);
            } catch (InterruptException e) {
                LOG.debug("It was closed.");
            }
        });
        return this;
    }

    /**
     * Archives what is due now, and returns once history has applied it.
     *
     * @throws Unavailable if the store is away, or history is moving; what was done by then stays done
     * @throws NotUpgraded below feature level 2
     */
    public ArchiveRun runNow() {
        long now = System.currentTimeMillis();
        return asked(() -> {
            ArchiveRun run = archiveRules().and(archiveDue(now, match -> true));
            return run.and(ArchiveRun.ofWaiting(due.endedAndNotDue(now), followed.look()));
        });
    }

    /** As {@link #runNow}, for those of some matches that are held here and have ended, however lately. */
    public ArchiveRun archiveNow(Collection<String> matches) {
        return asked(() -> archive(matches.stream()
                .distinct()
                .filter(match -> history.holds(match)
                        && history.summary(match)
                                .filter(shown -> shown.getEnded())
                                .isPresent())
                .toList()));
    }

    /** Returns once this instance's history is whole, and has applied all that the manifest holds now. */
    public void catchUp() {
        asked(() -> ArchiveRun.NOTHING);
    }

    @Override
    public void close() {
        pauses.stop();
        threads.shutdownNow();
    }

    private ArchiveRun asked(Supplier<ArchiveRun> round) {
        if (rules.features().levelNow().isFirst()) {
            throw new NotUpgraded(FeatureLevel.notOn("Archiving") + ".");
        }

        // First, so that an outage is told at once, and in the store's own words.
        long newest = followed.look();
        state.requireFollowed();
        synchronized (this) {
            followed.awaitApplied(state, newest);
            if (!history.isWhole()) {
                throw new Unavailable("History is being moved or restored.");
            }
            return round.get();
        }
    }

    private synchronized void round() {
        stuck.keepOnly(match -> history.holds(match)
                && history.head(match).filter(DueMatches::hasNews).isPresent());
        archiveRules();
        archiveDue(System.currentTimeMillis(), match -> !stuck.isResting(match) && !state.owesResult(match));
    }

    /** The rules have no partition of their own, so they go with the first. */
    private ArchiveRun archiveRules() {
        if (!state.heldPartitions().contains(ArchivingState.PARTITION_OF_RULES)) {
            return ArchiveRun.NOTHING;
        }
        List<ManifestEntry> entries = rulesUpload.of(rulesUpload.due());
        if (!entries.isEmpty()) {
            followed.awaitApplied(state, archive.manifest().append(entries).number());
        }
        return ArchiveRun.ofRules(entries.size());
    }

    private ArchiveRun archiveDue(long nowMillis, Predicate<String> wanted) {
        ArchiveRun run = ArchiveRun.NOTHING;
        // Each is tried once: one that fails stays due, and so may one that is open and busy.
        Set<String> tried = new HashSet<>();
        while (true) {
            List<String> page = state.heldPartitions().stream()
                    .flatMap(partition -> due.in(partition, nowMillis)
                            .filter(match -> !tried.contains(match) && wanted.test(match))
                            .limit(PAGE))
                    .toList();
            if (page.isEmpty()) {
                return run;
            }
            tried.addAll(page);
            run = run.and(archive(page));
        }
    }

    private ArchiveRun archive(List<String> matches) {
        ArchiveRun run = ArchiveRun.NOTHING;
        Queue<String> waiting = new ArrayDeque<>(matches);
        RuntimeException outage = null;
        for (int fruitless = 0; !waiting.isEmpty() && fruitless < MOST_FRUITLESS_BATCHES; ) {
            List<Integer> partitions =
                    waiting.stream().map(state::partitionOf).distinct().toList();
            long since = partitions.stream().mapToLong(state::position).min().orElseThrow();
            List<Runnable> commits = partitions.stream().map(state::commitOf).toList();
            Batch batch = Batch.upload(waiting, this::headToArchive, matchUpload, threads);
            run = run.and(report(batch));
            if (!batch.entries().isEmpty()) {
                // Else a result that is in a transaction which then aborts would never be sent.
                commits.forEach(Runnable::run);
                run = run.and(enter(since, batch.entries()));
            }
            if (batch.outage().isPresent()) {
                outage = batch.outage().get();
                // While the store answers, one upload that cannot get through must not hold back the rest.
                followed.look();
                fruitless = batch.entries().isEmpty() ? fruitless + 1 : 0;
            }
        }
        if (outage != null) {
            throw outage;
        }
        return run;
    }

    private Optional<HistoryHead> headToArchive(String match) {
        long start = System.nanoTime();
        while (true) {
            Optional<HistoryHead> head = history.head(match).filter(DueMatches::hasNews);
            // Asked after the head is read: a match is owed from before its head shows its end.
            if (head.isEmpty() || !head.get().getStored().getEnded() || !state.owesResult(match)) {
                return head;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos() || !pauses.pause(POLL_MILLIS)) {
                throw new Unavailable("History is still working out the results of the matches that are due.");
            }
        }
    }

    private ArchiveRun report(Batch batch) {
        batch.faults().forEach((match, fault) -> {
            stuck.add(match, fault);
            meters.failed();
        });
        List<ArchiveRun.Failure> failures = batch.faults().entrySet().stream()
                .map(fault -> new ArchiveRun.Failure(
                        fault.getKey(), String.valueOf(fault.getValue().getMessage())))
                .toList();
        return ArchiveRun.ofFailures(failures);
    }

    private ArchiveRun enter(long since, List<ManifestEntry> entries) {
        Appended appended = archive.enter(since, entries);
        List<ArchivedMatch> entered = appended.entered().stream()
                .map(entry -> requireNonNull(entry.getMatch()))
                .toList();
        long ended = entered.stream().filter(ArchivedMatch::getEnded).count();
        long bytes = entered.stream()
                .mapToLong(match ->
                        match.getFiles().get(match.getFiles().size() - 1).getSize())
                .sum();
        ArchiveRun run = ArchiveRun.ofMatches(ended, entered.size() - ended, bytes, appended.position());
        meters.entered(run);
        followed.awaitApplied(state, appended.position());
        return run;
    }
}
