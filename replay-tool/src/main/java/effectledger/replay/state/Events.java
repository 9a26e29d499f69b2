package effectledger.replay.state;

import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import java.util.List;
import java.util.stream.Stream;

/** Lists a fight's events, reading from the checkpoint before the first that can fit. */
public final class Events {
    private Events() {}

    /** The events that fit, read as they are asked for. Close the stream. */
    public static Stream<Event> select(Fight fight, EventFilter filter) {
        long afterSeq = Math.min(filter.afterSeq(), fight.lastSeq());
        Long from = filter.fromMicros();
        if (from != null && from > 0) {
            long earlier = fight.checkpointBeforeTime(from - 1)
                    .map(checkpoint -> checkpoint.getHeader().getSeq())
                    .orElse(0L);
            afterSeq = Math.max(afterSeq, earlier);
        }
        return fight.events(Math.max(0, afterSeq) + 1)
                .takeWhile(event -> !filter.isPast(event))
                .filter(filter::admits);
    }

    public static EventPage page(Fight fight, EventFilter filter, int limit) {
        if (limit < 1) {
            throw new BadQuestion("A page holds at least one event.");
        }
        try (Stream<Event> selected = select(fight, filter)) {
            List<Event> events = selected.limit(limit + 1L).toList();
            return events.size() <= limit
                    ? new EventPage(events, null)
                    : new EventPage(
                            events.subList(0, limit), events.get(limit - 1).getSeq());
        }
    }

    /**
     * The event with that {@code seq}.
     *
     * @throws BadQuestion if the fight has no such event
     */
    public static Event one(Fight fight, long seq) {
        Moment.atSeq(seq).checkWithin(fight.lastSeq());
        try (Stream<Event> events = fight.events(seq)) {
            return events.findFirst().orElseThrow(() -> new BadQuestion("There is no event " + seq + "."));
        }
    }
}
