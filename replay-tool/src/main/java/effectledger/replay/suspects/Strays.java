package effectledger.replay.suspects;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import effectledger.replay.suspects.Comparison.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the players with wild values, if only in one match. Means and variances follow a single such value anywhere, so
 * one blatant cheat would hide every careful one. This goes by medians, which do not.
 */
final class Strays {
    /** In squared distances, so about seven times as far out as the typical player. */
    private static final double WILD_RATIO = 50;

    private record Stray(Entrant player, double ratio) {}

    private Strays() {}

    /** The wildest first. */
    static List<Entrant> among(List<Entry> entries) {
        return entries.stream().collect(groupingBy(Entry::group, LinkedHashMap::new, toList())).values().stream()
                .flatMap(Strays::ofGroup)
                .sorted(comparingDouble(stray -> -stray.ratio()))
                .map(Stray::player)
                .distinct()
                .toList();
    }

    private static Stream<Stray> ofGroup(List<Entry> group) {
        double middle = Comparison.median(
                group.stream().mapToDouble(entry -> entry.sums().mean()));
        double typical = Comparison.median(
                group.stream().mapToDouble(entry -> entry.sums().varianceAbout(middle)));
        // Where most players send one constant, any other value would count as wild.
        double least = Math.max(typical, middle * middle / WILD_RATIO);
        return group.stream()
                .map(entry -> new Stray(entry.player(), entry.sums().varianceAbout(middle) / least))
                .filter(stray -> least > 0 && stray.ratio() > WILD_RATIO);
    }
}
