package effectledger.archive.archiving;

import effectledger.archive.holds.HeldNow;
import effectledger.archive.holds.Holds;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.failures.Retries;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The holds as they were a second ago, for listings, which must not wait for the store. Through an outage it stays as it
 * was, so nothing may be deleted by it. Thread-safe.
 */
public final class HeldMatches implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HeldMatches.class);
    private static final long LOOK_EVERY_MILLIS = 1_000;

    private final Retries pauses = new Retries();
    private volatile @Nullable HeldNow held;

    private HeldMatches() {}

    public static HeldMatches follow(Holds holds) {
        HeldMatches matches = new HeldMatches();
        Background.start("holds", () -> matches.keepLooking(holds));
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

    private void keepLooking(Holds holds) {
        do {
            try {
                held = holds.now();
            } catch (RuntimeException e) {
                // History and the archiver already warn of an outage.
                LOG.debug("Cannot read the holds", e);
            }
        } while (pauses.pause(LOOK_EVERY_MILLIS));
    }
}
