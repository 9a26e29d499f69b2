package effectledger.engine.effects;

import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.LongFrame;
import effectledger.schemas.Command;
import org.jspecify.annotations.Nullable;

/**
 * What is early and what is late at one moment of a match.
 *
 * @param judgedAtMicros the time that lateness is measured to: now or, just after a long frame, when that began
 */
public record Deadlines(long nowMicros, long judgedAtMicros, long toleranceMicros) {
    public static Deadlines at(FoldedMatch state, long nowMicros) {
        return after(state.longFrame(), state, nowMicros);
    }

    /** For a command that has had no event yet, so that the frame which it reports counts already. */
    public static Deadlines before(Command command, FoldedMatch state, long nowMicros) {
        return after(state.longFrameWith(command, nowMicros), state, nowMicros);
    }

    private static Deadlines after(@Nullable LongFrame frame, FoldedMatch state, long nowMicros) {
        long tolerance = state.terms().getToleranceMicros();
        boolean excuses = frame != null && frame.excusesAt(nowMicros, tolerance);
        return new Deadlines(nowMicros, frame != null && excuses ? frame.fromMicros() : nowMicros, tolerance);
    }

    public boolean isEarly(long dueMicros) {
        return dueMicros - nowMicros > toleranceMicros;
    }

    public boolean isLate(long dueMicros) {
        return dueMicros < lateBeforeMicros();
    }

    /** Whatever fell due before this is late. */
    public long lateBeforeMicros() {
        return judgedAtMicros - toleranceMicros;
    }
}
