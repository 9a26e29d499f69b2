package effectledger.engine.state;

/** A stretch of game time in which the game says that it could run no timer. */
public record LongFrame(long fromMicros, long toMicros) {
    /** Commands may be dated within a frame, so one this short is believed whatever came in it. */
    private static final long ALWAYS_BELIEVED_MICROS = 1_000_000;

    /** A longer one counts only as far back as the match was silent, or a game could put its timers off for ever. */
    static LongFrame reported(long lengthMicros, long clockMicros, long nowMicros) {
        long believed = Math.min(lengthMicros, Math.max(nowMicros - clockMicros, ALWAYS_BELIEVED_MICROS));
        return new LongFrame(nowMicros - believed, nowMicros);
    }

    /** What it held up is due at its end, and gets the usual tolerance from there. */
    public boolean excusesAt(long nowMicros, long toleranceMicros) {
        return nowMicros - toMicros <= toleranceMicros;
    }
}
