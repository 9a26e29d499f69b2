package effectledger.cli.stack;

import effectledger.plumbing.background.Background;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Says in the log, and to the user, what a process waits for. A short wait goes unmentioned. Thread-safe. */
final class WaitNotices implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(10);
    private static final int LOOKS_BETWEEN_REPEATS = 6;

    private final Consumer<String> console;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Background.threads("ledger-waits"));
    private volatile Supplier<List<String>> awaited = List::of;
    private List<String> before = List.of();
    private int looksUnchanged;

    WaitNotices(Consumer<String> console) {
        this.console = console;
    }

    void start() {
        long millis = LOOK_EVERY.toMillis();
        var unused = timer.scheduleWithFixedDelay(this::look, millis, millis, TimeUnit.MILLISECONDS);
    }

    /** From now on these are what is awaited, each in words that can follow "waiting for". */
    void follow(Supplier<List<String>> awaited) {
        this.awaited = awaited;
    }

    synchronized void look() {
        List<String> now = awaited.get();
        looksUnchanged = now.equals(before) ? looksUnchanged + 1 : 0;
        before = now;
        if (!now.isEmpty() && looksUnchanged % LOOKS_BETWEEN_REPEATS == 0) {
            String notice =
                    (looksUnchanged == 0 ? "Waiting" : "Still waiting") + " for " + String.join(" and ", now) + ".";
            // Not a constant: the logger must not be made before it is told where the log goes.
            LoggerFactory.getLogger(WaitNotices.class).info("{}", notice);
            console.accept(notice);
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
