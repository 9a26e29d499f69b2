package effectledger.replay.explain;

import effectledger.engine.Derivation;
import effectledger.schemas.EventType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why one attribute has its value after one event. Base and Current are the record's.
 *
 * @param recentWrites the last ten changes of Base, oldest first
 * @param writesFromSeq how far back it looked for them
 * @param caveat why the derivation does not end on the recorded Current, if it does not
 */
public record ValueExplanation(
        String actor,
        String attribute,
        long seq,
        long tMicros,
        float base,
        float current,
        Derivation derivation,
        List<BaseWrite> recentWrites,
        long writesFromSeq,
        @Nullable String caveat) {

    /**
     * An event that changed Base.
     *
     * @param before null at a spawn
     */
    public record BaseWrite(
            long seq,
            long tMicros,
            EventType type,
            @Nullable String effect,
            @Nullable String source,
            @Nullable Float before,
            float after) {}
}
