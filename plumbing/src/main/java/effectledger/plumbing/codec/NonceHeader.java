package effectledger.plumbing.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/** The header of a match's first event: its start's nonce. No event holds that, and a rebuild needs it. */
public final class NonceHeader {
    private static final String NAME = "ledger.nonce";

    private NonceHeader() {}

    public static Headers of(String nonce) {
        return new RecordHeaders().add(NAME, nonce.getBytes(UTF_8));
    }

    public static @Nullable String in(Headers headers) {
        return Optional.ofNullable(headers.lastHeader(NAME))
                .map(Header::value)
                .map(value -> new String(value, UTF_8))
                .orElse(null);
    }
}
