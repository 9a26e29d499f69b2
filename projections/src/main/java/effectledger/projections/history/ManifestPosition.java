package effectledger.projections.history;

import static java.util.Objects.requireNonNull;

import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.StepQueue;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.schemas.ManifestPart;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How far one task has come in the manifest, and the thread that takes it further. Its getters are for any thread, and
 * tell only of what is committed.
 */
final class ManifestPosition implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ManifestPosition.class);
    private static final Duration WHEN_BUSY = Duration.ofMillis(20);
    private static final Duration WHEN_IDLE = Duration.ofMillis(250);
    private static final long POLL_MILLIS = 100;
    private static final long LONGEST_PAUSE_MILLIS = 5_000;

    private static final StoreKey APPLIED = HistoryKeys.MANIFEST.and("applied");
    private static final StoreKey WHOLE = HistoryKeys.MANIFEST.and("whole");
    private static final StoreKey QUEUED = HistoryKeys.MANIFEST.and("queued");

    private final ProcessorContext<?, ?> context;
    private final Store store;
    private final FeatureSwitch features;
    private final StepQueue steps = new StepQueue();
    private final Retries pauses = new Retries();
    private @Nullable Thread thread;
    private @Nullable Cancellable reminder;
    private Progress written;
    private volatile Progress committed;
    private volatile long commitsBegun;
    private volatile long commitsDone;
    private volatile boolean closed;

    /**
     * @param whole whether the store lacks no match; an empty one does until it has read the manifest to its end
     * @param current whether this task has reached the manifest's end at some time since it began
     */
    private record Progress(long applied, boolean whole, boolean current) {}

    /** {@code isNew} says that the partition has never had a match, so that the archive can have none of it. */
    ManifestPosition(ProcessorContext<?, ?> context, Store store, FeatureSwitch features, boolean isNew) {
        this.context = context;
        this.store = store;
        this.features = features;
        Optional<Long> applied =
                store.get(APPLIED).map(bytes -> ByteBuffer.wrap(bytes).getLong());
        boolean whole = applied.isPresent()
                ? store.get(WHOLE).isPresent()
                : isNew
                        || features.level().isFirst()
                        || store.scan(HistoryKeys.HEADS).findAny().isPresent();
        written = new Progress(applied.orElse(0L), whole, false);
        committed = written;
    }

    /** For a task with no archive: matches will be filed without a place in the queues. */
    static void leaveQueues(Store store) {
        if (store.get(QUEUED).isPresent()) {
            store.delete(QUEUED);
        }
    }

    StepQueue steps() {
        return steps;
    }

    /**
     * Begins to follow the manifest.
     *
     * @param onReachingEnd gives what to do on first reaching its end, from the action that must conclude it
     */
    void start(
            MatchArchive archive,
            ManifestFollower follower,
            ArchiveQueues queues,
            Function<Runnable, Step> onReachingEnd) {
        Step reachingEnd = onReachingEnd.apply(() -> write(new Progress(written.applied(), true, true)));
        Step queueing = Step.later(() -> store.get(QUEUED).isPresent()
                ? Step.NONE
                : queues.fill(System.currentTimeMillis()).then(Step.once(() -> store.mark(QUEUED))));
        thread = new Thread(
                () -> run(archive, follower, queueing, reachingEnd),
                context.applicationId() + "-manifest-" + context.taskId().partition());
        thread.setDaemon(true);
        thread.start();
        remind();
    }

    long applied() {
        return committed.applied();
    }

    boolean isWhole() {
        return committed.whole();
    }

    boolean isCurrent() {
        return committed.current();
    }

    /** For the stream thread: whether an event that is not its match's next may yet become so. */
    boolean awaitsManifest() {
        return !written.current() && !features.level().isFirst();
    }

    /** Waits until all that the store shows now is committed, and says whether that came to pass. */
    boolean awaitCommit() {
        long begun = commitsBegun;
        while (commitsDone < begun) {
            if (!pauses.pause(5)) {
                return false;
            }
        }
        return !closed;
    }

    /** For the stream thread, before it writes anything for a commit. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // One thread writes.
    void beginCommit() {
        if (commitsBegun++ == 0) {
            write(written);
        }
    }

    @Override
    public void close() {
        closed = true;
        pauses.stop();
        steps.close();
        if (thread != null) {
            thread.interrupt();
        }
    }

    private void write(Progress progress) {
        written = progress;
        store.put(
                APPLIED,
                ByteBuffer.allocate(Long.BYTES).putLong(progress.applied()).array());
        if (progress.whole() && store.get(WHOLE).isEmpty()) {
            store.mark(WHOLE);
        }
    }

    /** Streams commits a quiet task only if it has punctuated. And a task punctuates only if its last commit went through. */
    private void remind() {
        Duration wait = steps.isEmpty() ? WHEN_IDLE : WHEN_BUSY;
        reminder = context.schedule(wait, PunctuationType.WALL_CLOCK_TIME, now -> {
            requireNonNull(reminder).cancel();
            committed = written;
            commitsDone = commitsBegun;
            remind();
        });
    }

    private void run(MatchArchive archive, ManifestFollower follower, Step queueing, Step reachingEnd) {
        try {
            // While a released instance may take the partition, it would find matches without their events.
            while (features.level().isFirst()) {
                Thread.sleep(POLL_MILLIS);
            }
            steps.add(queueing);
            Following following = new Following(archive, follower, committed.applied());
            following.toTheEnd();
            steps.add(reachingEnd);
            while (!closed) {
                Thread.sleep(POLL_MILLIS);
                following.toTheEnd();
            }
        } catch (InterruptedException e) {
            LOG.debug("The task has closed.");
        }
    }

    private final class Following {
        private final MatchArchive archive;
        private final ManifestFollower follower;
        private long followed;

        Following(MatchArchive archive, ManifestFollower follower, long followed) {
            this.archive = archive;
            this.follower = follower;
            this.followed = followed;
        }

        /** Waits out any failure: no part may be passed over. */
        void toTheEnd() throws InterruptedException {
            for (long pause = POLL_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
                try {
                    attempt();
                    return;
                } catch (RuntimeException e) {
                    if (closed) {
                        throw new InterruptedException();
                    } else if (pause == POLL_MILLIS) {
                        LOG.warn("History cannot follow the archive's manifest, and keeps trying: {}", e.getMessage());
                    }
                    Thread.sleep(pause);
                }
            }
        }

        private void attempt() throws InterruptedException {
            long newest = archive.newestPart();
            ArchivingState.requireNoShorter(newest, followed);
            if (newest == followed) {
                return;
            }
            try (Stream<ManifestPart> parts = archive.partsAfter(followed)) {
                for (Iterator<ManifestPart> each = parts.iterator(); each.hasNext(); ) {
                    ManifestPart part = each.next();
                    long number = part.getNumber();
                    follower.follow(part);
                    steps.add(Step.once(() -> write(new Progress(number, written.whole(), written.current()))));
                    followed = number;
                }
            }
        }
    }
}
