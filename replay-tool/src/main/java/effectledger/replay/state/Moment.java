package effectledger.replay.state;

import effectledger.replay.BadQuestion;

/** A place in a fight: just after the last event that is within both bounds. */
public record Moment(long seq, long tMicros) {
    /** After the last event. */
    public static final Moment END = new Moment(Long.MAX_VALUE, Long.MAX_VALUE);

    /** After every event up to and including that time. */
    public static Moment atTime(long tMicros) {
        return new Moment(Long.MAX_VALUE, tMicros);
    }

    /** Just after that event. */
    public static Moment atSeq(long seq) {
        return new Moment(seq, Long.MAX_VALUE);
    }

    void checkWithin(long lastSeq) {
        if (tMicros < 0) {
            throw new BadQuestion("A time is in seconds since the match began, so it cannot be negative.");
        }
        if (seq < 1 || (seq > lastSeq && seq != END.seq)) {
            throw new BadQuestion("There is no event %d: this fight has events 1 to %d.".formatted(seq, lastSeq));
        }
    }
}
