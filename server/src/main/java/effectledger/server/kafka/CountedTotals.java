package effectledger.server.kafka;

import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.plumbing.upgrade.NotUpgraded;
import effectledger.projections.history.History;
import effectledger.projections.totals.TotalsService;
import java.time.Duration;
import org.apache.kafka.common.utils.Utils;

/** The totals, once they can be believed. After an upgrade or a rebuild they climb from nothing, which is no answer. */
public final class CountedTotals {
    private static final Duration AFTER_A_START = Duration.ofSeconds(20);
    private static final Duration FOR_THE_LATEST = Duration.ofSeconds(1);
    private static final long POLL_MILLIS = 10;

    private final History history;
    private final TotalsService totals;
    private final FeatureSwitch features;
    private volatile boolean caughtUp;

    public CountedTotals(History history, TotalsService totals, FeatureSwitch features) {
        this.history = history;
        this.totals = totals;
        this.features = features;
    }

    /**
     * They may lack the matches that ended in the last moments.
     *
     * @throws Unavailable if they have yet to catch up, and do not soon
     */
    TotalsService caughtUp() {
        if (!caughtUp) {
            if (features.levelNow().isFirst()) {
                throw new NotUpgraded(FeatureLevel.notOn("Summing results by player") + ".");
            }
            if (!awaitLatest(AFTER_A_START)) {
                throw new Unavailable(
                        "The results of earlier matches are still being worked out and summed. Try again.");
            }
            caughtUp = true;
        }
        return totals;
    }

    /** As {@link #caughtUp}, and gives the latest matches a moment to be counted. */
    TotalsService upToDate() {
        if (caughtUp) {
            awaitLatest(FOR_THE_LATEST);
        }
        return caughtUp();
    }

    private boolean awaitLatest(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        while (!history.owesNoResults()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Utils.sleep(POLL_MILLIS);
        }
        return totals.awaitCounted(Duration.ofNanos(deadline - System.nanoTime()));
    }
}
