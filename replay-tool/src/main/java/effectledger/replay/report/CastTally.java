package effectledger.replay.report;

import effectledger.replay.measure.RequiredFields;
import effectledger.replay.report.Report.Casts;
import effectledger.schemas.Event;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts each actor's activations of each ability. */
final class CastTally {
    private record Use(String actor, String ability) {}

    private final Map<Use, Long> counts = new LinkedHashMap<>();

    void activated(Event event) {
        counts.merge(
                new Use(RequiredFields.actor(event), RequiredFields.field(event, Event::getAbility)), 1L, Long::sum);
    }

    List<Casts> close() {
        return counts.entrySet().stream()
                .map(entry -> new Casts(entry.getKey().actor, entry.getKey().ability, entry.getValue()))
                .sorted(Comparator.comparingLong(Casts::count).reversed())
                .toList();
    }
}
