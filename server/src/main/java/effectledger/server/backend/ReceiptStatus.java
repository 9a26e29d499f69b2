package effectledger.server.backend;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How far the processor has come with the commands of a {@link Receipt}. The rejects are unknown until all are decided, and
 * again once they may have been trimmed.
 */
public record ReceiptStatus(
        boolean decided,
        long remaining,
        @Nullable Long rejected,
        @Nullable Map<String, Long> reasons) {}
