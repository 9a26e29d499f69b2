package effectledger.engine.journal;

import effectledger.engine.Limits;
import effectledger.engine.Semantics;
import effectledger.engine.TooManyEvents;
import effectledger.engine.encoding.EncodingBuffer;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Event;

/**
 * How many events and bytes the command at hand has caused, and whether there is room for more. Events cannot be taken
 * back, so the rules ask between their steps, where stopping leaves the state settled, and the step at hand may overrun.
 */
public final class CommandSize {
    /** The bytes of the events that {@link Limits#CAUSED_EVENTS} counts. */
    private static final int CAUSED_BYTES = 32 << 20;

    /** The bytes of the events that {@link Limits#TIMER_EVENTS} counts. */
    private static final int TIMER_EVENT_BYTES = 24 << 20;

    /** Where nothing cuts a command short. It is high enough for 150,000 ordinary events of timers. */
    private static final int GUARDED_BYTES = 64 << 20;
    /** What is sure to fit a Kafka record of 1 MiB. */
    private static final int GUARDED_EVENT_BYTES = 960 << 10;

    private boolean bounded;
    private boolean guarded;
    private long events;
    private long bytes;
    private boolean cutShort;

    public void guard() {
        guarded = true;
    }

    public void beginCommand(Semantics semantics) {
        bounded = SemanticsDifference.BOUNDED_COMMAND.isIn(semantics);
        events = 0;
        bytes = 0;
        cutShort = false;
    }

    void add(Event event) {
        events++;
        addBytes(StoredSizes.of(event));
    }

    public void addBytes(int more) {
        bytes += more;
        if (guarded && !bounded && bytes > GUARDED_BYTES) {
            throw new TooManyEvents("it gives more than 64 MiB of events, with the timers due before it");
        }
    }

    /** Whether the clock may catch up further. What it leaves waits for the next command, so nothing is lost. */
    public boolean hasRoomForTimers() {
        return !bounded || (events < Limits.TIMER_EVENTS && bytes < TIMER_EVENT_BYTES);
    }

    public boolean hasRoomFor(long moreEvents, long moreBytes) {
        return !bounded || (events + moreEvents <= Limits.CAUSED_EVENTS && bytes + moreBytes <= CAUSED_BYTES);
    }

    /** Whether the caller must drop its next step. If so, the command counts as {@link #cutShort}. */
    public boolean dropsNextStep() {
        cutShort |= !hasRoomFor(1, 1);
        return cutShort;
    }

    public boolean cutShort() {
        return cutShort;
    }

    /** Only text in the rules, which no limit on a match covers, can make an event this large. */
    void checkComplete(Event event) {
        if (guarded
                && bytes > Limits.EVENT_BYTES
                && EncodingBuffer.canonical(event).size() > GUARDED_EVENT_BYTES) {
            throw new TooManyEvents("it gives an event that is too large for Kafka, from a long text in the rules");
        }
    }
}
