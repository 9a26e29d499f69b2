package effectledger.formats.wow;

import effectledger.formats.wow.Line.Report;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.HashSet;
import java.util.Set;

/** Turns the server's reports of health into observations. It keeps no health of its own: the ledger works that out. */
final class HealthChecks {
    /** The tolerance of an observation that sets a value which the ledger had no way to know. */
    static final double UNCHECKED = 1e19;

    /** The game rounds health to whole numbers. */
    private static final double ROUNDING = 0.5;

    private static final long LARGEST_EXACT_FLOAT = 1 << 24;

    private final Stretch stretch;
    private final MatchFile out;
    private final Set<String> reported = new HashSet<>();

    HealthChecks(Stretch stretch, MatchFile out) {
        this.stretch = stretch;
        this.out = out;
    }

    void report(Report report) {
        String actor = out.actor(report.unit());
        if (stretch.unit(actor).isMeasured()) {
            observe(actor, WowRules.MAX_HEALTH, (float) report.maxHealth(), UNCHECKED);
            observe(actor, WowRules.HEALTH, (float) report.health(), reported.add(actor) ? UNCHECKED : slack(report));
        } else if (report.health() > 0) {
            // The step to 0 is left to the death, which can name the killer.
            observe(actor, WowRules.HEALTH_PERCENT, 100f * report.health() / report.maxHealth(), UNCHECKED);
        }
    }

    /** Above 2^24 a float skips whole numbers: the last report, the hit and this report are each rounded. */
    private static double slack(Report report) {
        return report.maxHealth() > LARGEST_EXACT_FLOAT ? 2.0 * Math.ulp((float) report.maxHealth()) : ROUNDING;
    }

    private void observe(String actor, String attribute, float value, double tolerance) {
        Command observe = out.command(CommandType.observe);
        observe.setActor(actor);
        observe.setAttribute(attribute);
        observe.setValue(value);
        observe.setTolerance(tolerance);
        observe.setAdopt(true);
        out.write(observe);
    }
}
