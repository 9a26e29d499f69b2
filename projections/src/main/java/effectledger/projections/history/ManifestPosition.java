package effectledger.projections.history;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Chain;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.StepQueue;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.schemas.Hash;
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
    private record Progress(Bookmark applied, boolean whole, boolean current) {}

    /**
     * The last part of the manifest that a partition has applied. The hash tells this manifest from another of the same length,
     * such as an older copy that has grown since, whose parts history would take for applied.
     */
    record Bookmark(long part, Hash hash) {
        static final Bookmark START = new Bookmark(0, Chain.ORIGIN);

        private static final StoreKey KEY = HistoryKeys.MANIFEST.and("applied");

        static Optional<Bookmark> in(Store store) {
            return store.get(KEY).map(ByteBuffer::wrap).map(bytes -> {
                Bookmark read = new Bookmark(bytes.getLong(), new Hash());
                bytes.get(read.hash.bytes());
                return read;
            });
        }

        void saveIn(Store store) {
            store.put(
                    KEY,
                    ByteBuffer.allocate(Long.BYTES + hash.bytes().length)
                            .putLong(part)
                            .put(hash.bytes())
                            .array());
        }

        /** Asks the store, and throws {@link BadSetup} unless it has this very part. */
        void requireIn(MatchArchive archive) {
            require(archive.hashOf(part).orElseThrow(() -> astray("lacks part")));
        }

        /** Throws {@link BadSetup} unless this is the hash of its part. */
        void require(Hash found) {
            if (!found.equals(hash)) {
                throw astray("has another part");
            }
        }

        private BadSetup astray(String how) {
            return new BadSetup(
                    ("The archive's manifest is not the one that history has followed: it %s %d. Point archive.url"
                                    + " at the archive that this ledger wrote, or restore what it has lost, or else run `ledger rebuild`.")
                            .formatted(how, part));
        }
    }

    /** {@code isNew} says that the partition has never had a match, so that the archive can have none of it. */
    ManifestPosition(ProcessorContext<?, ?> context, Store store, FeatureSwitch features, boolean isNew) {
        this.context = context;
        this.store = store;
        this.features = features;
        Optional<Bookmark> applied = Bookmark.in(store);
        boolean whole = applied.isPresent()
                ? store.get(WHOLE).isPresent()
                : isNew
                        || features.level().isFirst()
                        || store.scan(HistoryKeys.HEADS).findAny().isPresent();
        written = new Progress(applied.orElse(Bookmark.START), whole, false);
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
        thread = Background.start(
                context.applicationId() + "-manifest-" + context.taskId().partition(),
                () -> run(archive, follower, queueing, reachingEnd));
        remind();
    }

    Bookmark applied() {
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
        progress.applied().saveIn(store);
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
        private Bookmark followed;
        private boolean checked;

        Following(MatchArchive archive, ManifestFollower follower, Bookmark followed) {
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
            if (!checked) {
                followed.requireIn(archive);
                checked = true;
            }
            if (newest <= followed.part()) {
                return;
            }
            try (Stream<MatchArchive.Part> parts = archive.partsAfter(followed.part())) {
                for (Iterator<MatchArchive.Part> each = parts.iterator(); each.hasNext(); ) {
                    MatchArchive.Part part = each.next();
                    followed.require(part.content().getPrevious());
                    Bookmark reached = new Bookmark(part.content().getNumber(), part.hash());
                    follower.follow(part.content());
                    steps.add(Step.once(() -> write(new Progress(reached, written.whole(), written.current()))));
                    followed = reached;
                }
            }
        }
    }
}
