package effectledger.server.answers;

import effectledger.schemas.Rules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;

/** Resolved rules as they go over HTTP: one record in Avro's binary encoding. */
public final class RulesAvro {
    public static final String CONTENT_TYPE = "avro/binary";

    private RulesAvro() {}

    public static byte[] encode(Rules rules) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new SpecificDatumWriter<>(Rules.class)
                    .write(rules, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
