package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.Breakdown.Pets;
import effectledger.replay.report.Breakdown.Ranking;
import effectledger.replay.report.HitSum.Group;
import effectledger.schemas.Event;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums damage, or healing, in each of the ways that a report shows it. */
final class FlowTally {
    private static final Line UNKNOWN =
            new Line(null, null, null, 0, 0, 0, 0, 0, 0, null, null, List.of(Figure.values()));

    private record Kind(String owner, String name) {}

    private final Ranking ranking;
    private final HitSum total = new HitSum();
    private final Map<Group, HitSum> bySource = new LinkedHashMap<>();
    private final Map<Group, HitSum> byTarget = new LinkedHashMap<>();
    private final Map<Group, HitSum> byEffect = new LinkedHashMap<>();
    private final Map<Group, HitSum> bySourceAndEffect = new LinkedHashMap<>();
    private boolean absorbsTold;

    FlowTally(Ranking ranking) {
        this.ranking = ranking;
    }

    void add(Impact impact, List<Figure> unknown) {
        Event event = impact.event();
        absorbsTold |= !unknown.contains(Figure.absorbed);
        total.add(impact, unknown);
        sum(bySource, new Group(event.getSource(), null, null)).add(impact, unknown);
        sum(byTarget, new Group(null, event.getActor(), null)).add(impact, unknown);
        sum(byEffect, new Group(null, null, event.getEffect())).add(impact, unknown);
        sum(bySourceAndEffect, new Group(event.getSource(), null, event.getEffect()))
                .add(impact, unknown);
    }

    /** @param wouldShow whether a hit would have shown as one */
    Breakdown breakdown(Window window, Roster roster, boolean wouldShow) {
        return new Breakdown(
                bySource.isEmpty() && !wouldShow ? UNKNOWN : total.line(Group.ALL, window, absorbsTold),
                lines(bySource, window),
                lines(byTarget, window),
                lines(byEffect, window),
                lines(bySourceAndEffect, window),
                byOwner(window, roster),
                byPet(window, roster));
    }

    private List<Line> byOwner(Window window, Roster roster) {
        Map<Group, HitSum> sums = new LinkedHashMap<>();
        bySource.forEach((group, own) -> {
            String master = group.source() == null ? null : roster.masterOf(group.source());
            sum(sums, new Group(master, null, null)).add(own);
        });
        return ranking.ranked(lines(sums, window));
    }

    private List<Pets> byPet(Window window, Roster roster) {
        Map<Kind, HitSum> sums = new LinkedHashMap<>();
        Map<Kind, Integer> counts = new HashMap<>();
        bySource.forEach((group, own) -> {
            String pet = group.source();
            if (pet != null && !roster.masterOf(pet).equals(pet)) {
                Kind kind = new Kind(roster.masterOf(pet), roster.nameOf(pet));
                sum(sums, kind).add(own);
                counts.merge(kind, 1, Integer::sum);
            }
        });
        return sums.entrySet().stream()
                .map(entry -> new Pets(
                        entry.getKey().name,
                        counts.getOrDefault(entry.getKey(), 0),
                        entry.getValue().line(new Group(entry.getKey().owner, null, null), window, absorbsTold)))
                .sorted(Comparator.comparing(Pets::sum, ranking.bestFirst()))
                .toList();
    }

    private static <K> HitSum sum(Map<K, HitSum> sums, K key) {
        return sums.computeIfAbsent(key, first -> new HitSum());
    }

    private List<Line> lines(Map<Group, HitSum> sums, Window window) {
        return sums.entrySet().stream()
                .map(entry -> entry.getValue().line(entry.getKey(), window, absorbsTold))
                .sorted(Comparator.comparingDouble(Line::amount).reversed())
                .toList();
    }
}
