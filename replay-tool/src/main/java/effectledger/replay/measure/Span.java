package effectledger.replay.measure;

import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Spec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of one instance's life over which its source, stacks and inhibition stay the same.
 *
 * @param spec that of the instance's newest application
 * @param fromSeq the event that began the stretch, or that of the checkpoint in which it was first seen
 */
public record Span(
        String actor, long instance, Spec spec, int stacks, boolean inhibited, long fromSeq, long fromMicros) {

    /** Why a span ends. The constants are spelled as users see them. */
    public enum Ending {
        expired,
        removed,
        despawned,
        /** The instance goes on in a new span. */
        changed
    }

    static Span of(String actor, long instance, Spec spec, InstanceStatus status, long seq, long tMicros) {
        return new Span(actor, instance, spec, status.getStacks(), status.getInhibited(), seq, tMicros);
    }

    public String effect() {
        return spec.getEffect();
    }

    public @Nullable String source() {
        return spec.getSource();
    }

    boolean goesOnAs(Span next) {
        return stacks == next.stacks && inhibited == next.inhibited && Objects.equals(source(), next.source());
    }

    Span with(Spec newest) {
        return new Span(actor, instance, newest, stacks, inhibited, fromSeq, fromMicros);
    }
}
