package effectledger.replay;

import effectledger.schemas.Event;
import effectledger.schemas.EventType;

/** What counts as a death. */
public final class Deaths {
    public static final String SIGNAL = "Event.Death";

    private Deaths() {}

    /** Whether the event says that its actor died. */
    public static boolean is(Event event) {
        return event.getType() == EventType.Signal
                && event.getCue() == null
                && SIGNAL.equalsIgnoreCase(event.getSignal());
    }
}
