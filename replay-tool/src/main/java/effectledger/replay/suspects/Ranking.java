package effectledger.replay.suspects;

import static java.util.Comparator.comparing;

import effectledger.schemas.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Ranks the players of a population for review. */
public final class Ranking {
    /** The most that the chance may be of flagging anyone at all in an honest population. */
    private static final double FALSE_ALARMS = 0.005;

    private final Map<String, Entrant> players = new HashMap<>();
    private final TallyIndex tallies = new TallyIndex();

    private Ranking() {}

    /**
     * Every player, the most suspect first.
     *
     * @param dossiers one for each player, in any order
     */
    public static List<Suspect> of(Stream<Dossier> dossiers) {
        Ranking ranking = new Ranking();
        dossiers.forEachOrdered(ranking::add);
        return ranking.suspects();
    }

    private void add(Dossier dossier) {
        Entrant entrant = new Entrant(dossier);
        // Totals that move between instances while they are gathered may come from both.
        if (players.putIfAbsent(dossier.player(), entrant) == null) {
            for (Tally tally : dossier.evidence().getTallies()) {
                tallies.add(entrant, tally);
            }
        }
    }

    private List<Suspect> suspects() {
        Family findings = new Family(FALSE_ALARMS / 2);
        Family legal = new Family(FALSE_ALARMS / 2);
        Lag lag = new Lag(tallies, findings);
        CountTests counts = new CountTests(tallies, lag);
        AverageTests averages = new AverageTests(tallies, lag);
        // A pool is tested after its parts.
        for (Topic topic :
                tallies.topics().stream().sorted(comparing(Topic::isPool)).toList()) {
            switch (topic.kind()) {
                case favourable, unclear -> counts.test(topic, findings);
                case oddity -> counts.test(topic, legal);
                case gain -> averages.test(topic, findings);
                case roll, setByCaller, odditySize, damage, healing -> averages.test(topic, legal);
                case chances, unfavourable, late, unknown -> {}
            }
        }
        return players.values().stream()
                .map(Entrant::judge)
                .sorted(comparing(Suspect::score).reversed().thenComparing(Suspect::player))
                .toList();
    }
}
