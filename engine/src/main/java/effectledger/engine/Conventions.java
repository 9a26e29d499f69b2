package effectledger.replay.measure;

import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Map;

/** The two names that mean something to reports and tables, though nothing to the engine. */
public final class Conventions {
    public static final String DEATH_SIGNAL = "Event.Death";
    public static final String NAME_KEY = "name";

    private Conventions() {}

    public static boolean isDeath(Event event) {
        return event.getType() == EventType.Signal
                && event.getCue() == null
                && DEATH_SIGNAL.equalsIgnoreCase(event.getSignal());
    }

    /** The name in the {@code meta} of an actor's spawn, or else its id. */
    public static String displayName(String actor, Map<String, String> spawnMeta) {
        String name = spawnMeta.getOrDefault(NAME_KEY, "");
        return name.isBlank() ? actor : name;
    }
}
