package effectledger.engine.values;

import effectledger.schemas.Capture;
import org.jspecify.annotations.Nullable;

/** An attribute's bounds at one moment. An infinite one is no bound. */
public record Bounds(float min, float max) {
    static final Bounds NONE = new Bounds(Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY);

    static Bounds of(Capture capture) {
        if (capture.getMin() == null && capture.getMax() == null) {
            return NONE;
        }
        return new Bounds(
                capture.getMin() == null ? NONE.min : capture.getMin(),
                capture.getMax() == null ? NONE.max : capture.getMax());
    }

    /** If the bounds cross, the lower one wins. */
    static float clamp(float value, float min, float max) {
        return Math.max(min, Math.min(value, max));
    }

    public @Nullable Float minOrNull() {
        return Float.isFinite(min) ? min : null;
    }

    public @Nullable Float maxOrNull() {
        return Float.isFinite(max) ? max : null;
    }
}
