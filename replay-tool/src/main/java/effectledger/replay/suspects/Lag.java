package effectledger.replay.suspects;

import effectledger.engine.FindingKind;
import effectledger.replay.suspects.Reason.Force;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Whose connection is bad, and which of their findings that would explain. */
final class Lag {
    private static final double LAGGING_RATIO = 2;
    private static final double LAGGING_EXCESS = 0.1;
    private static final double WORTH_TELLING = 0.001;
    /** What starts late seems to end early, so a late report may bring favourable findings with it. */
    private static final double FINDINGS_PER_LATE_REPORT = 3;

    private static final Set<String> NEVER_FROM_LAG =
            Set.of(FindingKind.WRONG_MAGNITUDE.text(), FindingKind.OUT_OF_RANGE.text());

    /** For those who lag, how many more of their reports were late than is usual. */
    private final Map<Entrant, Double> lateReports = new HashMap<>();

    private final Set<Entrant> plainlyLagging = new HashSet<>();

    /** Those who plainly lag are given that as a reason, which counts for nothing against them. */
    Lag(TallyIndex tallies, Family family) {
        Comparison comparison = tallies.compareCounts(Topic.LATENESS);
        tallies.sums(Topic.LATENESS).forEach((player, late) -> {
            Standing standing = comparison.standings.get(player);
            if (standing == null) {
                lateReports.put(player, late);
            } else if (standing.own.mean() >= LAGGING_RATIO * standing.usual() || standing.excess() >= LAGGING_EXCESS) {
                lateReports.put(player, standing.excess() * standing.own.count());
                Spread others = comparison.spreadWithout(player, standing);
                if (others.players() >= Comparison.LEAST_OTHERS
                        && CountTests.chance(standing, others) < WORTH_TELLING) {
                    plainlyLagging.add(player);
                    player.add(new Reason(family, Force.INFORMS, 0, () -> ReasonWords.lateness(standing), List::of));
                }
            }
        });
    }

    boolean explains(Topic topic, Entrant player, double findings) {
        Double late = lateReports.get(player);
        return late != null && findings <= FINDINGS_PER_LATE_REPORT * late && mayCause(topic);
    }

    boolean explainsSizes(Topic topic, Entrant player) {
        return plainlyLagging.contains(player) && mayCause(topic);
    }

    private static boolean mayCause(Topic topic) {
        return !NEVER_FROM_LAG.contains(String.valueOf(topic.detail()));
    }
}
