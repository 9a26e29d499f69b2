package effectledger.replay.state;

import effectledger.replay.BadQuestion;
import effectledger.replay.Checkpoints;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Terms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Lists a fight's events, reading from the checkpoint before the first that can fit. */
public final class Events {
    private static final int MOST_BACK = 1000;
    private static final int FIRST_STRIDE = 256;

    private Events() {}

    /** The events that fit, read as they are asked for. Close the stream. */
    public static Stream<Event> select(Fight fight, EventFilter filter) {
        long afterSeq = Math.min(filter.afterSeq(), fight.lastSeq());
        Long from = filter.fromMicros();
        if (from != null) {
            afterSeq = Math.max(afterSeq, Checkpoints.seqOf(Checkpoints.strictlyBefore(fight, from)));
        }
        return fight.events(Math.max(0, afterSeq) + 1)
                .takeWhile(event -> !filter.isPast(event))
                .filter(filter::admits);
    }

    /**
     * The last {@code count} events that the filter leaves out only for not being after its {@code afterSeq}, in order.
     *
     * @throws BadQuestion if that is too many to hold
     */
    public static List<Event> leadingUpTo(Fight fight, EventFilter filter, long count) {
        if (count > MOST_BACK) {
            throw new BadQuestion("back may be at most %d.".formatted(MOST_BACK));
        }
        List<Event> found = new ArrayList<>();
        long lastSeq = Math.min(filter.afterSeq(), fight.lastSeq());
        // A fight reads only forwards. Each stride back is twice the last, so a rare event costs few seeks.
        for (long stride = FIRST_STRIDE; lastSeq > 0 && found.size() < count; stride *= 2) {
            long length = Math.min(stride, lastSeq);
            lastSeq -= length;
            Deque<Event> newest = new ArrayDeque<>();
            try (Stream<Event> events = fight.events(lastSeq + 1)) {
                events.limit(length)
                        .filter(event -> !filter.isPast(event) && filter.admits(event))
                        .forEachOrdered(event -> {
                            newest.addLast(event);
                            if (found.size() + newest.size() > count) {
                                newest.removeFirst();
                            }
                        });
            }
            found.addAll(0, newest);
        }
        return found;
    }

    /**
     * The terms that the match started under.
     *
     * @throws DamagedFight if its first event is no start
     */
    public static Terms terms(Fight fight) {
        return terms(one(fight, 1));
    }

    /** The same, given the fight's first event. */
    public static Terms terms(Event first) {
        Terms terms = first.getTerms();
        if (first.getType() != EventType.MatchStarted || terms == null) {
            throw new DamagedFight("This fight does not begin with its start. Run verify on it.");
        }
        return terms;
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
