package effectledger.plumbing.background;

import effectledger.plumbing.failures.Retries;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A look that is taken again and again, on a thread of its own. */
public final class Polling {
    private static final Logger LOG = LoggerFactory.getLogger(Polling.class);

    private Polling() {}

    /** Looks at once, and then after each interval until the pauses are stopped. A look that fails is only made again. */
    public static void start(String name, Duration interval, Retries pauses, Runnable look) {
        Background.start(name, () -> {
            do {
                try {
                    look.run();
                } catch (RuntimeException e) {
                    LOG.debug("No answer for now", e);
                }
            } while (pauses.pause(interval.toMillis()));
        });
    }
}
