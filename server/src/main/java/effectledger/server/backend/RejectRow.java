package effectledger.server.backend;

import effectledger.schemas.Reject;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** A reject in a listing. {@code value} is the record as received, in Base64. */
public record RejectRow(
        @Nullable String match,
        @Nullable Long seq,
        String reason,
        String detail,
        Instant at,
        String topic,
        int partition,
        long offset,
        @Nullable String key,
        @Nullable String value,
        boolean cut) {
    /** The header of a list that may lack the rejects before the time in it. */
    public static final String TRIMMED_BEFORE = "Ledger-Trimmed-Before";

    public static RejectRow of(Reject reject) {
        ByteBuffer key = reject.getKey();
        ByteBuffer value = reject.getValue();
        return new RejectRow(
                reject.getMatch(),
                reject.getSeq(),
                reject.getReason(),
                reject.getDetail(),
                Instant.ofEpochMilli(reject.getOrigin().getArrivedAt()),
                reject.getTopic(),
                reject.getOrigin().getPartition(),
                reject.getOrigin().getOffset(),
                key == null ? null : text(key),
                value == null ? null : text(Base64.getEncoder().encode(value.duplicate())),
                reject.getCut());
    }

    private static String text(ByteBuffer bytes) {
        return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString();
    }
}
