package effectledger.schemas.kafka;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;

/** One generated class to and from Avro's binary encoding, behind a header that the caller interprets. Thread-safe. */
final class RecordBytes<T extends SpecificRecord> {
    private static final ThreadLocal<Buffer> BUFFER = ThreadLocal.withInitial(Buffer::new);

    private final Class<T> type;
    private final SpecificData model;
    private final Schema schema;
    private final DatumWriter<T> writer;

    RecordBytes(Class<T> type) {
        this.type = type;
        model = SpecificData.getForClass(type);
        // Generated encoders, where a record has one, skip the walk over its schema.
        model.setCustomCoders(true);
        schema = model.getSchema(type);
        writer = new SpecificDatumWriter<>(schema, model);
    }

    Schema schema() {
        return schema;
    }

    byte[] write(byte[] header, T record) {
        try {
            return BUFFER.get().write(header, writer, record);
        } catch (IOException | RuntimeException e) {
            throw new SerializationException("The " + schema.getName() + " cannot be encoded: " + e.getMessage(), e);
        }
    }

    /** A reader of records that were written with the given schema, which may be older or newer than this class's. */
    Reader<T> readerOf(Schema written) {
        if (written.getType() != Schema.Type.RECORD || !written.getName().equals(schema.getName())) {
            throw new SerializationException(
                    "The record's schema is " + written.getFullName() + ", not " + schema.getFullName() + ".");
        }
        return new Reader<>(type, new SpecificDatumReader<>(written, schema, model));
    }

    record Reader<T>(Class<T> type, DatumReader<T> avro) {
        /** Reads the one record that fills the bytes after the header. Avro checks each length against what is left. */
        T read(byte[] bytes, int headerLength) {
            BinaryDecoder decoder =
                    DecoderFactory.get().binaryDecoder(bytes, headerLength, bytes.length - headerLength, null);
            try {
                T record = type.cast(avro.read(null, decoder));
                if (!decoder.isEnd()) {
                    throw new IOException("bytes are left over after its last field");
                }
                return record;
            } catch (IOException | RuntimeException e) {
                throw new SerializationException(
                        "The bytes are not a valid " + type.getSimpleName() + ": "
                                + Objects.requireNonNullElse(e.getMessage(), "they end too soon"),
                        e);
            }
        }
    }

    private static final class Buffer {
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
        private final BinaryEncoder encoder = EncoderFactory.get().binaryEncoder(bytes, null);

        <T> byte[] write(byte[] header, DatumWriter<T> writer, T record) throws IOException {
            // A write that failed may have left part of its record in the encoder.
            encoder.flush();
            bytes.reset();
            encoder.writeFixed(header);
            writer.write(record, encoder);
            encoder.flush();
            return bytes.toByteArray();
        }
    }
}
