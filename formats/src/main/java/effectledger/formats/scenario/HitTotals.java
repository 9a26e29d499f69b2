package effectledger.formats.scenario;

import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums the damage and healing that each actor has taken. */
final class HitTotals {
    static final List<String> FIGURES = List.of("damage", "overkill", "healing", "overheal", "absorbed");

    private final Map<List<String>, Float> totals = new HashMap<>();

    void add(Event event) {
        for (Write write : event.getWrites()) {
            if (write.getFlow() == null) {
                continue;
            }
            boolean drains = write.getFlow() == Flow.drains;
            add(event, drains ? "damage" : "healing", write.getAmount());
            add(event, drains ? "overkill" : "overheal", write.getExcess());
            for (Share share : write.getShares()) {
                add(event, "absorbed", share.getAttribute() == null ? share.getAmount() : 0);
            }
        }
    }

    float total(String actor, String figure) {
        return totals.getOrDefault(List.of(actor, figure), 0f);
    }

    private void add(Event event, String figure, float amount) {
        totals.merge(List.of(event.getActor(), figure), amount, Float::sum);
    }
}
