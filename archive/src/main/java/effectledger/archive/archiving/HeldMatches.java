package effectledger.archive.archiving;

import effectledger.archive.holds.HeldNow;
import effectledger.archive.holds.Holds;
import effectledger.plumbing.background.Polling;
import effectledger.plumbing.failures.Retries;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The holds as they were a second ago, for listings, which must not wait for the store. Through an outage it stays as it
 * was, so nothing may be deleted by it. Thread-safe.
 */
public final class HeldMatches implements AutoCloseable {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Retries pauses = new Retries();
    private volatile @Nullable HeldNow held;

    private HeldMatches() {}

    public static HeldMatches follow(Holds holds) {
        HeldMatches matches = new HeldMatches();
        // History and the archiver already warn of an outage.
        Polling.start("holds", LOOK_EVERY, matches.pauses, () -> matches.held = holds.now());
        return matches;
    }

    /** Empty until the store has answered once. */
    public Optional<Boolean> covers(String match, Collection<String> players) {
        return Optional.ofNullable(held).map(now -> !now.isEmpty() && now.covers(match, players));
    }

    @Override
    public void close() {
        pauses.stop();
    }
}
