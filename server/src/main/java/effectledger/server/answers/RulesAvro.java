package effectledger.server.answers;

import effectledger.schemas.Rules;
import effectledger.schemas.binary.Output;
import java.io.IOException;
import java.util.Optional;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;

/** Resolved rules as they go over HTTP: one record in Avro's binary encoding. */
public final class RulesAvro {
    public static final String CONTENT_TYPE = "avro/binary";

    private RulesAvro() {}

    public static byte[] encode(Rules rules) {
        Output bytes = new Output();
        rules.writeTo(bytes);
        return bytes.toByteArray();
    }

    /** Empty unless the bytes are exactly one such record. */
    public static Optional<Rules> decode(byte[] bytes) {
        BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(bytes, null);
        try {
            Rules rules = new SpecificDatumReader<>(Rules.class).read(null, decoder);
            return decoder.isEnd() ? Optional.of(rules) : Optional.empty();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            // Queries nest, so the bytes alone decide how deep the decoder goes.
            return Optional.empty();
        }
    }
}
