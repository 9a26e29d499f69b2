package effectledger.replay.state;

import effectledger.replay.BadQuestion;
import effectledger.replay.Checkpoints;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Terms;
import java.util.stream.Stream;

/** Lists a fight's events, reading from the checkpoint before the first that can fit. */
public final class Events {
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
