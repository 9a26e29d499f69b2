package effectledger.engine.rehearsal;

import effectledger.engine.encoding.Micros;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When two numbers count as the same: within 0.001, or one part in a million. */
public final class Closeness {
    private static final double ABSOLUTE = 0.001f;
    private static final double RELATIVE = 1e-6;

    private Closeness() {}

    public static boolean agree(double one, double other) {
        return agree(one, other, 0);
    }

    /** A small difference of large floats is only as exact as they are, so the scale of its origin counts too. */
    public static boolean agree(double one, double other, double origin) {
        double scale = Math.max(Math.abs(origin), Math.max(Math.abs(one), Math.abs(other)));
        return Math.abs(one - other) <= Math.max(ABSOLUTE, RELATIVE * scale);
    }

    /** Two durations, of which null has no end. */
    public static boolean agreeMicros(@Nullable Long one, @Nullable Long other) {
        return (one == null || other == null)
                ? Objects.equals(one, other)
                : agree(Micros.seconds(one), Micros.seconds(other));
    }
}
