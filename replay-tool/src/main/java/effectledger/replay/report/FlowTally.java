package effectledger.replay.report;

import effectledger.replay.measure.Impact;
import effectledger.replay.report.Breakdown.Line;
import effectledger.schemas.Event;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums damage, or healing, in each of the ways that a report shows it. */
final class FlowTally {
    private record Group(
            @Nullable String source,
            @Nullable String target,
            @Nullable String effect) {}

    private static final class Sum {
        long hits;
        double amount;
        double effective;
        double absorbed;
        double overkill;
        double overheal;

        void add(Impact impact) {
            hits++;
            amount += impact.amount();
            effective += impact.effective();
            absorbed += impact.absorbed();
            overkill += impact.overkill();
            overheal += impact.overheal();
        }

        Line line(Group of) {
            return new Line(of.source, of.target, of.effect, hits, amount, effective, absorbed, overkill, overheal);
        }
    }

    private final Sum total = new Sum();
    private final Map<Group, Sum> bySource = new LinkedHashMap<>();
    private final Map<Group, Sum> byTarget = new LinkedHashMap<>();
    private final Map<Group, Sum> byEffect = new LinkedHashMap<>();
    private final Map<Group, Sum> bySourceAndEffect = new LinkedHashMap<>();

    void add(Impact impact) {
        Event event = impact.event();
        total.add(impact);
        sum(bySource, new Group(event.getSource(), null, null)).add(impact);
        sum(byTarget, new Group(null, event.getActor(), null)).add(impact);
        sum(byEffect, new Group(null, null, event.getEffect())).add(impact);
        sum(bySourceAndEffect, new Group(event.getSource(), null, event.getEffect()))
                .add(impact);
    }

    Breakdown breakdown() {
        return new Breakdown(
                total.line(new Group(null, null, null)),
                lines(bySource),
                lines(byTarget),
                lines(byEffect),
                lines(bySourceAndEffect));
    }

    private static Sum sum(Map<Group, Sum> sums, Group group) {
        return sums.computeIfAbsent(group, first -> new Sum());
    }

    private static List<Line> lines(Map<Group, Sum> sums) {
        return sums.entrySet().stream()
                .map(entry -> entry.getValue().line(entry.getKey()))
                .sorted(Comparator.comparingDouble(Line::amount).reversed())
                .toList();
    }
}
