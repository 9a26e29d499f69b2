package effectledger.plumbing.background;

import effectledger.plumbing.failures.Retries;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work that is done again and again, with a pause that doubles for as long as it fails.
 *
 * @param work what a warning calls it, as the subject of a sentence
 */
public record Rounds(String work, Duration usualPause, Duration longestPause) {
    private static final Logger LOG = LoggerFactory.getLogger(Rounds.class);
    private static final long FIRST_PAUSE_MILLIS = 1_000;

    /** Returns once the pauses are stopped. A round that fails because of that is no failure. */
    public void run(Retries pauses, Runnable round, Runnable onFailure) {
        for (long pause = FIRST_PAUSE_MILLIS; pauses.pause(pause); ) {
            try {
                round.run();
                pause = usualPause.toMillis();
            } catch (RuntimeException e) {
                if (!pauses.pause(0)) {
                    return;
                }
                onFailure.run();
                LOG.warn("{} is delayed, and will be tried again: {}", work, e.getMessage());
                LOG.debug("The cause", e);
                pause = Math.min(2 * pause, longestPause.toMillis());
            }
        }
    }
}
