package effectledger.replay.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Basis;
import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import effectledger.schemas.PlayerEvidence;
import effectledger.schemas.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A player whose connection is bad, though not plainly worse than those of several others. */
class LagTest {
    private static final long MATCHES = 12;
    private static final long TIMERS = 240;
    private static final long COOLDOWNS = 36;

    @ParameterizedTest(name = "{0} late reports, {1} early cooldowns")
    @CsvSource({"12, 10, false", "12, 30, true", "0, 10, true"})
    void mildLagExplainsOnlyOccasionalFindings(long late, long early, boolean flagged) {
        List<Suspect> ranking = Ranking.of(IntStream.range(0, 40)
                .mapToObj(each ->
                        each == 0 ? player("odd", late, early) : player("p" + each, each % 4 == 3 ? 10 : 0, 0)));

        assertThat(ranking)
                .filteredOn(suspect -> suspect.player().equals("odd"))
                .extracting(Suspect::flagged)
                .containsExactly(flagged);
    }

    private static Dossier player(String id, long late, long early) {
        List<Tally> tallies = new ArrayList<>();
        count(tallies, new Measure(MeasureKind.late, Basis.timers, null, null, null, null, null), late, TIMERS);
        Measure expiry = new Measure(MeasureKind.favourable, Basis.taken, "Cooldown", "early-expiry", null, null, null);
        count(tallies, expiry, early, COOLDOWNS);
        return new Dossier(id, null, new PlayerEvidence(MATCHES, MATCHES, tallies, false));
    }

    /** Adds the chances, and those taken, spread evenly over the matches. */
    private static void count(List<Tally> tallies, Measure measure, long taken, long chances) {
        Measure ofChances =
                new Measure(MeasureKind.chances, measure.getBasis(), measure.getSubject(), null, null, null, null);
        tallies.add(new Tally(ofChances, MATCHES, chances, 0.0, 0.0, 0L, List.of(), List.of()));
        if (taken > 0) {
            long marked = Math.min(taken, MATCHES);
            long count = chances * marked / MATCHES;
            double squares = (double) taken * taken / count;
            tallies.add(new Tally(measure, marked, count, (double) taken, squares, 0L, List.of(), List.of()));
        }
    }
}
