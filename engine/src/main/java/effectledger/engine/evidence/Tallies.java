package effectledger.engine.evidence;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import effectledger.schemas.MatchEvidence;
import effectledger.schemas.Measure;
import effectledger.schemas.MeasureKind;
import effectledger.schemas.NotableMatch;
import effectledger.schemas.PlayerEvidence;
import effectledger.schemas.Sample;
import effectledger.schemas.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Sums a player's matches. They may come in any order, and the sum has a bounded size. */
public final class Tallies {
    /** So that the sum fits in a Kafka record. Past it, the last in the order of measures are dropped. */
    private static final int MOST_BYTES = 768 * 1024;

    private static final int NOTABLE_MATCHES = 3;
    private static final Comparator<Tally> ORDER = comparing(Tally::getMeasure, Measures.ORDER);
    private static final Comparator<NotableMatch> LOWEST_FIRST =
            comparingDouble(NotableMatch::getValue).thenComparing(NotableMatch::getMatch);
    private static final Comparator<NotableMatch> HIGHEST_FIRST =
            comparingDouble(NotableMatch::getValue).reversed().thenComparing(NotableMatch::getMatch);

    private Tallies() {}

    /** The sum of one match. Where it left no evidence, it still counts as played. */
    public static PlayerEvidence of(String match, @Nullable MatchEvidence evidence) {
        if (evidence == null) {
            return new PlayerEvidence(1L, 0L, List.of(), true);
        }
        return bounded(
                1,
                evidence.getChecked() ? 1 : 0,
                evidence.getSamples().stream()
                        .map(sample -> alone(match, sample))
                        .toList(),
                evidence.getCut());
    }

    /** The sum of two that have no match in common. Neither is changed. */
    public static PlayerEvidence sum(PlayerEvidence one, PlayerEvidence other) {
        return bounded(
                one.getMatches() + other.getMatches(),
                one.getChecked() + other.getChecked(),
                merge(one.getTallies(), other.getTallies(), ORDER, Tallies::sum, Integer.MAX_VALUE),
                one.getCut() || other.getCut());
    }

    private static Tally sum(Tally one, Tally other) {
        return new Tally(
                one.getMeasure(),
                one.getMatches() + other.getMatches(),
                one.getCount() + other.getCount(),
                one.getSum() + other.getSum(),
                one.getSquares() + other.getSquares(),
                one.getAgreement() + other.getAgreement(),
                merge(one.getHighest(), other.getHighest(), HIGHEST_FIRST, (first, same) -> first, NOTABLE_MATCHES),
                merge(one.getLowest(), other.getLowest(), LOWEST_FIRST, (first, same) -> first, NOTABLE_MATCHES));
    }

    private static Tally alone(String match, Sample sample) {
        Measure measure = sample.getMeasure();
        MeasureKind kind = measure.getKind();
        double sum = sample.getSum();
        double mean = sum / sample.getCount();
        boolean shown = kind != MeasureKind.chances && kind != MeasureKind.unfavourable && kind != MeasureKind.late;
        List<NotableMatch> notable =
                shown ? List.of(new NotableMatch(match, (float) (Measures.isCount(kind) ? sum : mean))) : List.of();
        boolean lessMayBeBetter = kind == MeasureKind.roll || kind == MeasureKind.setByCaller;
        // Terms with a float's precision add up in a double with next to no rounding, so their order hardly shows.
        float square = (float) Math.min(sum * mean, Float.MAX_VALUE);
        return new Tally(
                measure,
                1L,
                sample.getCount(),
                sum,
                (double) square,
                sample.getAgreement(),
                notable,
                lessMayBeBetter ? notable : List.of());
    }

    private static PlayerEvidence bounded(long matches, long checked, List<Tally> tallies, boolean cut) {
        int bytes = 0;
        for (int kept = 0; kept < tallies.size(); kept++) {
            Tally tally = tallies.get(kept);
            bytes += Measures.mostBytes(tally.getMeasure())
                    + mostBytes(tally.getHighest())
                    + mostBytes(tally.getLowest());
            if (bytes > MOST_BYTES) {
                return new PlayerEvidence(matches, checked, List.copyOf(tallies.subList(0, kept)), true);
            }
        }
        return new PlayerEvidence(matches, checked, tallies, cut);
    }

    private static int mostBytes(List<NotableMatch> matches) {
        int bytes = 0;
        for (NotableMatch match : matches) {
            bytes += Measures.mostBytes(match.getMatch());
        }
        return bytes;
    }

    /** The first of two lists that are in order, with those that are level made into one. */
    private static <T> List<T> merge(
            List<T> some, List<T> others, Comparator<T> order, BinaryOperator<T> both, int most) {
        if (others.isEmpty()) {
            return some;
        }
        List<T> merged = new ArrayList<>(Math.min(most, some.size() + others.size()));
        int one = 0;
        int other = 0;
        while (merged.size() < most && (one < some.size() || other < others.size())) {
            int first = one == some.size()
                    ? 1
                    : other == others.size() ? -1 : order.compare(some.get(one), others.get(other));
            if (first == 0) {
                merged.add(both.apply(some.get(one++), others.get(other++)));
            } else {
                merged.add(first < 0 ? some.get(one++) : others.get(other++));
            }
        }
        return merged;
    }
}
