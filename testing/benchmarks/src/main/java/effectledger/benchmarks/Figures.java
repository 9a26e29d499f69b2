package effectledger.benchmarks;

import effectledger.formats.json.Json;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Collects the samples of each figure. The figure is their median, and its spread is from the least to the most. */
final class Figures {
    private record Spread(BigDecimal min, BigDecimal max, int samples) {}

    private final Map<String, List<Double>> samples;
    private final String prefix;
    private final int rounds;

    /** @param rounds how many count, after those that warm up */
    Figures(int rounds) {
        this(new LinkedHashMap<>(), "", rounds);
    }

    private Figures(Map<String, List<Double>> samples, String prefix, int rounds) {
        this.samples = samples;
        this.prefix = prefix;
        this.rounds = rounds;
    }

    /** The same collection, under keys that start with {@code name.}. */
    Figures under(String name) {
        return new Figures(samples, prefix + name + ".", rounds);
    }

    /** Where each round puts its samples. Those of the first are dropped, since it only warms up. */
    List<Figures> rounds() {
        return roundsAfter(1);
    }

    /** The same, with so many rounds that warm up. */
    List<Figures> roundsAfter(int warmUps) {
        Figures dropped = new Figures(new LinkedHashMap<>(), "warm-up: " + prefix, rounds);
        List<Figures> all = new ArrayList<>(Collections.nCopies(warmUps, dropped));
        all.addAll(Collections.nCopies(rounds, this));
        return all;
    }

    void add(String key, double sample) {
        samples.computeIfAbsent(prefix + key, unused -> new ArrayList<>()).add(sample);
        System.err.println("  " + prefix + key + " " + rounded(sample));
    }

    double median(String key) {
        return median(Objects.requireNonNull(samples.get(prefix + key), key));
    }

    /** Each figure under its key, and then {@code spread} with the same keys. */
    String json() {
        Map<String, Object> json = new LinkedHashMap<>();
        Map<String, Spread> spreads = new LinkedHashMap<>();
        samples.forEach((key, values) -> {
            json.put(key, rounded(median(values)));
            spreads.put(key, spread(values));
        });
        json.put("spread", spreads);
        return Json.MAPPER.writeValueAsString(json);
    }

    void print(PrintStream out) {
        samples.forEach((key, values) -> {
            Spread spread = spread(values);
            String range = spread.samples() == 1 ? "one sample" : spread.min() + " to " + spread.max();
            out.printf("%-52s %12s   %s%n", key, rounded(median(values)), range);
        });
    }

    static double percentile(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) Math.ceil(share * sorted.length) - 1];
    }

    static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static Spread spread(List<Double> values) {
        return new Spread(rounded(Collections.min(values)), rounded(Collections.max(values)), values.size());
    }

    private static BigDecimal rounded(double value) {
        return new BigDecimal(
                BigDecimal.valueOf(value).round(new MathContext(3)).toPlainString());
    }
}
