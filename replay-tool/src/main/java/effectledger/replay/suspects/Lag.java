package effectledger.replay.suspects;

import effectledger.engine.FindingKind;
import effectledger.replay.suspects.Reason.Force;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whose connection is bad, and which of their findings that would explain. */
final class Lag {
    private static final double LAGGING_RATIO = 2;
    private static final double LAGGING_EXCESS = 0.1;
    private static final double PLAIN = 0.001;
    /** What starts late seems to end early, so a late report may bring favourable findings with it. */
    private static final double FINDINGS_PER_LATE_REPORT = 3;
    /** As a share of the chances. Lag strikes now and then, and a shaved timer nearly always. */
    private static final double OCCASIONAL = 1.0 / 3;

    /** How much more of a player's reports were late than is usual, as a share and as a number. */
    private record Excess(double share, double reports, boolean plain) {}

    private final Map<Entrant, Excess> lagging = new HashMap<>();

    /** Those who plainly lag are given that as a reason, which counts for nothing against them. */
    Lag(TallyIndex tallies, Family family) {
        Comparison comparison = tallies.compareCounts(Topic.LATENESS);
        tallies.sums(Topic.LATENESS).forEach((player, late) -> {
            Standing standing = comparison.standings.get(player);
            if (standing == null) {
                lagging.put(player, new Excess(1, late, false));
            } else if (standing.own.mean() >= LAGGING_RATIO * standing.usual() || standing.excess() >= LAGGING_EXCESS) {
                Spread others = comparison.spreadWithout(player, standing);
                boolean plain =
                        others.players() >= Comparison.LEAST_OTHERS && CountTests.chance(standing, others) < PLAIN;
                lagging.put(player, new Excess(standing.excess(), standing.excess() * standing.own.count(), plain));
                if (plain) {
                    player.add(new Reason(family, Force.INFORMS, 0, () -> ReasonWords.lateness(standing), List::of));
                }
            }
        });
    }

    /** A connection that is only a little worse than others cannot explain a finding at nearly every chance. */
    boolean explains(Topic topic, Entrant player, Sums findings) {
        Excess late = lagging.get(player);
        return late != null
                && mayCause(topic)
                && findings.sum() <= FINDINGS_PER_LATE_REPORT * late.reports()
                && (late.plain()
                        || findings.mean() < OCCASIONAL
                        || findings.sum() <= FINDINGS_PER_LATE_REPORT * (late.share() * findings.count() + 1));
    }

    boolean explainsSizes(Topic topic, Entrant player) {
        Excess late = lagging.get(player);
        return late != null && late.plain() && mayCause(topic);
    }

    private static boolean mayCause(Topic topic) {
        return !FindingKind.WRONG_MAGNITUDE.text().equals(topic.detail());
    }
}
