package effectledger.engine.evidence;

import static java.util.Comparator.comparing;

import effectledger.schemas.MatchEvidence;
import effectledger.schemas.Sample;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One player's samples, while their match is read. */
final class PlayerSamples {
    /** For some hundreds of measures with ordinary names. Averages get half, so that they cannot crowd out a finding. */
    private static final int MOST_BYTES = 128 * 1024;

    private static final class Sum {
        long count;
        long leastCount;
        double total;
        long agreement;
        double lastValue;
        double lastWorth;
    }

    private final Map<MeasureKey, Sum> sums = new LinkedHashMap<>();
    private int bytes;
    private boolean cut;

    void chance(MeasureKey chances) {
        Sum sum = sum(chances);
        if (sum != null) {
            sum.count++;
        }
    }

    /** What was done had a chance, even if no event showed one. */
    void count(MeasureKey key) {
        Sum chances = sum(key.chances());
        Sum sum = chances == null ? null : sum(key);
        if (chances != null && sum != null) {
            sum.total++;
            chances.leastCount = Math.max(chances.leastCount, (long) sum.total);
        }
    }

    /** @param worth how well the command that had the value turned out for the player */
    void value(MeasureKey key, double value, double worth) {
        Sum sum = Double.isFinite(value) ? sum(key) : null;
        if (sum == null) {
            return;
        }
        if (sum.count > 0) {
            sum.agreement += (long) Math.signum((value - sum.lastValue) * (worth - sum.lastWorth));
        }
        sum.count++;
        sum.total += value;
        sum.lastValue = value;
        sum.lastWorth = worth;
    }

    MatchEvidence evidence(boolean checked) {
        return new MatchEvidence(
                sums.entrySet().stream()
                        .map(entry -> sample(entry.getKey(), entry.getValue()))
                        .filter(sample -> Float.isFinite(sample.getSum()))
                        .sorted(comparing(Sample::getMeasure, Measures.ORDER))
                        .toList(),
                cut,
                checked);
    }

    private Sample sample(MeasureKey key, Sum sum) {
        Sum counted = Measures.isCount(key.kind()) ? sums.getOrDefault(key.chances(), sum) : sum;
        return new Sample(key.measure(), Math.max(counted.count, counted.leastCount), (float) sum.total, sum.agreement);
    }

    private @Nullable Sum sum(MeasureKey key) {
        Sum sum = sums.get(key);
        if (sum == null && bytes < (Measures.isCount(key.kind()) ? MOST_BYTES : MOST_BYTES / 2)) {
            bytes += Measures.mostBytes(key.measure());
            sum = new Sum();
            sums.put(key, sum);
        }
        cut |= sum == null;
        return sum;
    }
}
