package effectledger.archive.archiving;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The matches that could not be archived for a fault of their own. Trying one costs a pass over it, so they rest. Thread-safe. */
final class StuckMatches {
    private static final Logger LOG = LoggerFactory.getLogger(StuckMatches.class);
    private static final Duration REST = Duration.ofMinutes(10);

    private final Map<String, Long> failedAtNanos = new ConcurrentHashMap<>();

    void add(String match, RuntimeException cause) {
        LOG.error(
                "The match {} cannot be archived, so it stays in history, and Kafka is not trimmed past it: {}",
                match,
                cause.toString());
        failedAtNanos.put(match, System.nanoTime());
    }

    boolean isResting(String match) {
        Long failedAt = failedAtNanos.get(match);
        return failedAt != null && System.nanoTime() - failedAt < REST.toNanos();
    }

    void keepOnly(Predicate<String> stillStuck) {
        failedAtNanos.keySet().removeIf(stillStuck.negate());
    }

    int count() {
        return failedAtNanos.size();
    }
}
