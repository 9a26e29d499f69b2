package effectledger.archive.archiving;

import static java.util.Objects.requireNonNull;

import effectledger.archive.objects.DamagedArchive;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.ManifestEntry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;

/** The uploads that go into one part of the manifest. A few run at once, since each mostly waits for the store. */
final class Batch {
    static final int UPLOADS_AT_ONCE = 4;

    private static final int MOST_MATCHES = 500;
    /** No upload begins after this, so that what is done does not wait long for its entry. */
    private static final Duration OPEN_FOR = Duration.ofSeconds(10);

    private final Queue<String> waiting;
    private final long begunNanos = System.nanoTime();
    private final List<ManifestEntry> entries = new ArrayList<>();
    private final Map<String, RuntimeException> faults = new TreeMap<>();
    private @Nullable RuntimeException outage;
    private int taken;

    private Batch(Queue<String> waiting) {
        this.waiting = waiting;
    }

    /**
     * Takes matches off a queue and uploads them, until the batch is full or the store fails.
     *
     * @param headToArchive empty for a match that has nothing to archive after all
     */
    static Batch upload(
            Queue<String> waiting,
            Function<String, Optional<HistoryHead>> headToArchive,
            MatchUpload upload,
            ExecutorService threads) {
        Batch batch = new Batch(waiting);
        Callable<Boolean> worker = () -> {
            for (String match = batch.next(); match != null; match = batch.next()) {
                batch.attempt(match, id -> headToArchive.apply(id).map(upload::of));
            }
            return true;
        };
        try {
            for (var done : threads.invokeAll(
                    Stream.generate(() -> worker).limit(UPLOADS_AT_ONCE).toList())) {
                done.get();
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(requireNonNull(e.getCause()));
        }
        return batch;
    }

    synchronized List<ManifestEntry> entries() {
        return List.copyOf(entries);
    }

    /** By match, why it cannot be archived. */
    synchronized Map<String, RuntimeException> faults() {
        return faults;
    }

    /** What stopped an upload that was no fault of its match. */
    synchronized Optional<RuntimeException> outage() {
        return Optional.ofNullable(outage);
    }

    private synchronized @Nullable String next() {
        boolean full = taken++ >= MOST_MATCHES || System.nanoTime() - begunNanos > OPEN_FOR.toNanos();
        return full || outage != null ? null : waiting.poll();
    }

    private void attempt(String match, Function<String, Optional<ManifestEntry>> upload) {
        try {
            Optional<ManifestEntry> entry = upload.apply(match);
            synchronized (this) {
                entry.ifPresent(entries::add);
            }
        } catch (Unavailable | BadSetup | DamagedArchive | InterruptException e) {
            synchronized (this) {
                outage = e;
            }
        } catch (RuntimeException e) {
            synchronized (this) {
                faults.put(match, e);
            }
        }
    }
}
