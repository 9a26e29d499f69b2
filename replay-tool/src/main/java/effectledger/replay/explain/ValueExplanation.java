package effectledger.replay.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.engine.Derivation;
import effectledger.schemas.EventType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why one attribute has its value after one event. Base and Current are the record's.
 *
 * @param derivation the rules'. A recorded match may have none, or one that ends on another Current.
 * @param recentWrites the last ten changes of Base, oldest first
 * @param writesFromSeq how far back it looked for them
 * @param caveat why the derivation does not end on the recorded Current, if it does not; or why it is missing
 * @param recorded only in a recorded match
 */
public record ValueExplanation(
        String actor,
        String attribute,
        long seq,
        long tMicros,
        float base,
        float current,
        @Nullable Derivation derivation,
        List<BaseWrite> recentWrites,
        long writesFromSeq,
        @Nullable String caveat,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ReportedValue recorded) {

    /**
     * An event that changed Base or, among a recorded match's {@code recentCurrents}, Current.
     *
     * @param before null for its first value
     * @param reason the event's, such as that of a {@code set}
     */
    public record BaseWrite(
            long seq,
            long tMicros,
            EventType type,
            @Nullable String effect,
            @Nullable String source,
            @Nullable Float before,
            float after,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String reason) {}
}
