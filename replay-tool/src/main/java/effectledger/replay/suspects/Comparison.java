package effectledger.replay.suspects;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;

/** Every player's standing in one topic, each against the others. */
final class Comparison {
    /** With fewer, nothing tells a cheat from a wrong rule. */
    static final int LEAST_OTHERS = 4;
    /** With fewer, a few lucky matches look like a habit. */
    static final int LEAST_MATCHES = 5;

    private static final int LEAST_OTHERS_ALIKE = 2;
    private static final int ENOUGH_REGULARS = 30;
    private static final double FAR_OUT_DEVIATIONS = 4;
    private static final double DEVIATION_PER_MEDIAN_DEVIATION = 1.4826;

    /** Those who are compared with each other. */
    record Group(@Nullable String archetype, @Nullable Float level) {}

    /** A player's matches in one group. */
    record Entry(Entrant player, Group group, Sums sums) {}

    final Topic topic;
    /** A player who has nobody comparable is left out. */
    final Map<Entrant, Standing> standings;

    /** Those who show how much players differ. */
    private final Map<Entrant, Standing> yardstick;

    private final double mostWeight;
    private final Spread spread;

    Comparison(Topic topic, List<Entry> entries) {
        this.topic = topic;
        Map<Entrant, Standing> againstAll = standings(entries, Set.of());
        int most = mostLeftOut(againstAll.size());
        List<Entrant> strays = topic.isCount()
                ? List.of()
                : Strays.among(entries).stream().limit(most).toList();
        Map<Entrant, Standing> againstTheRest = strays.isEmpty() ? againstAll : standings(entries, Set.copyOf(strays));
        Set<Entrant> farOut = Stream.concat(strays.stream(), farOut(againstTheRest))
                .distinct()
                .limit(most)
                .collect(toSet());
        standings = farOut.size() == strays.size() ? againstTheRest : standings(entries, farOut);
        // A crowd of newcomers would drown, in their noise, how little the regulars differ from each other.
        boolean regularsOnly = !topic.isCount() && playersSeenIn(LEAST_MATCHES) >= ENOUGH_REGULARS;
        yardstick = new LinkedHashMap<>(standings);
        yardstick.entrySet().removeIf(each -> regularsOnly && !isSeenIn(LEAST_MATCHES, each.getKey(), each.getValue()));
        mostWeight = median(yardstick.values().stream().mapToDouble(standing -> standing.own.count()));
        yardstick.keySet().removeAll(farOut);
        Spread sum = Spread.NONE;
        for (Standing standing : yardstick.values()) {
            sum = sum.with(standing, weight(standing));
        }
        spread = sum;
    }

    Spread spreadWithout(Entrant player, Standing standing) {
        return yardstick.containsKey(player) ? spread.with(standing, -weight(standing)) : spread;
    }

    /** Whether all have the same mean, as with a value that the game never varies. */
    boolean isLevel() {
        return standings.values().stream().allMatch(Standing::isUsual);
    }

    long playersSeenIn(int leastMatches) {
        return standings.entrySet().stream()
                .filter(each -> isSeenIn(leastMatches, each.getKey(), each.getValue()))
                .count();
    }

    static boolean isSeenIn(int leastMatches, Entrant player, Standing standing) {
        return Math.min(standing.own.matches(), player.played) >= leastMatches;
    }

    /** More play counts for more, but nobody outweighs the typical player. */
    private double weight(Standing standing) {
        return Math.min((double) standing.own.count(), mostWeight);
    }

    private Map<Entrant, Standing> standings(List<Entry> entries, Set<Entrant> leftOut) {
        Map<Group, Sums> groups = new HashMap<>();
        entries.stream()
                .filter(entry -> !leftOut.contains(entry.player()))
                .forEach(entry -> groups.merge(entry.group(), entry.sums(), Sums::plus));
        Map<Entrant, Standing> found = new LinkedHashMap<>();
        for (Entry entry : entries) {
            Sums group = groups.getOrDefault(entry.group(), Sums.NONE);
            Sums others = leftOut.contains(entry.player()) ? group : group.minus(entry.sums());
            if (others.players() >= LEAST_OTHERS_ALIKE) {
                found.computeIfAbsent(entry.player(), player -> new Standing())
                        .add(entry.sums(), others, topic.isCount() ? 1 : Standing.unitOf(group));
            }
        }
        return found;
    }

    /** If many are far out, most stay in, and what they share accuses none of them. */
    private static int mostLeftOut(int players) {
        return Math.max(players / 20, Math.min(3, players / 6));
    }

    /** Those steadily far from everyone, the furthest first. They are no yardstick, or two cheats would hide each other. */
    private static Stream<Entrant> farOut(Map<Entrant, Standing> standings) {
        double middle = median(standings.values().stream().mapToDouble(Standing::excess));
        double deviation = DEVIATION_PER_MEDIAN_DEVIATION
                * median(standings.values().stream().mapToDouble(standing -> Math.abs(standing.excess() - middle)));
        return standings.entrySet().stream()
                .filter(each -> isFarOut(each.getValue(), middle, deviation))
                .sorted(comparingDouble(each -> -Math.abs(each.getValue().excess() - middle)))
                .map(Map.Entry::getKey);
    }

    private static boolean isFarOut(Standing standing, double middle, double deviation) {
        double noise = Math.sqrt(Math.max(standing.variance(), standing.ownVariance()));
        return standing.own.matches() >= LEAST_MATCHES
                && Math.abs(standing.excess() - middle) > FAR_OUT_DEVIATIONS * Math.max(deviation, noise);
    }

    static double median(DoubleStream values) {
        return Median.withDefaults().evaluate(values.toArray());
    }
}
