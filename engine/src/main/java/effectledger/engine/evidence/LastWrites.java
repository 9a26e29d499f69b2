package effectledger.engine.evidence;

import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last write to each attribute of each actor. It tells which effect an observation that differs is about. */
final class LastWrites {
    record Written(@Nullable String effect, float amount) {}

    private final Map<String, Map<String, Written>> byActor = new HashMap<>();

    void follow(Event event) {
        if (event.getType() == EventType.ActorDespawned) {
            byActor.remove(event.getActor());
        }
        for (Write write : event.getWrites()) {
            Map<String, Written> written = byActor.computeIfAbsent(event.getActor(), actor -> new HashMap<>());
            if (write.getFlow() == null) {
                written.put(write.getAttribute(), new Written(event.getEffect(), write.getMagnitude()));
            }
            for (Share share : write.getShares()) {
                written.put(share.getAttribute(), new Written(event.getEffect(), write.getAmount()));
            }
        }
    }

    @Nullable
    Written to(@Nullable String actor, @Nullable String attribute) {
        Map<String, Written> written = byActor.get(actor);
        return written == null ? null : written.get(attribute);
    }
}
