package effectledger.cli.remote;

import effectledger.cli.Failure;
import java.time.Duration;

/** The wait between two requests. */
public final class Pause {
    private Pause() {}

    /** Between two looks at something that is about to happen. */
    public static void briefly() {
        of(Duration.ofMillis(100));
    }

    static void of(Duration duration) {
        try {
            Thread.sleep(duration.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.unreachable("Stopped while waiting for the server.");
        }
    }
}
