package effectledger.schemas.kafka;

import effectledger.schemas.binary.BinaryRecord;
import effectledger.schemas.binary.Input;
import effectledger.schemas.binary.Malformed;
import effectledger.schemas.binary.Output;
import effectledger.schemas.binary.Vintage;
import java.io.IOException;
import java.util.Objects;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;

/** One generated class to and from Avro's binary encoding, behind a header that the caller interprets. Thread-safe. */
final class RecordBytes<T extends SpecificRecord> {
    private static final ThreadLocal<Output> OUTPUT = ThreadLocal.withInitial(Output::new);
    private static final ThreadLocal<Input> INPUT = ThreadLocal.withInitial(Input::new);

    private final Class<T> type;
    private final SpecificData model;
    private final Schema schema;

    RecordBytes(Class<T> type) {
        this.type = type;
        model = SpecificData.getForClass(type);
        schema = model.getSchema(type);
    }

    Schema schema() {
        return schema;
    }

    byte[] write(byte[] header, T record) {
        Output out = OUTPUT.get().reset();
        out.writeFixed(header);
        try {
            ((BinaryRecord) record).writeTo(out);
        } catch (RuntimeException e) {
            throw new SerializationException("The " + schema.getName() + " cannot be encoded: " + e.getMessage(), e);
        }
        return out.toByteArray();
    }

    /** A reader of records that were written with the given schema, which may be older or newer than this class's. */
    Reader<T> readerOf(Schema written) {
        if (written.getType() != Schema.Type.RECORD || !written.getName().equals(schema.getName())) {
            throw new SerializationException(
                    "The record's schema is " + written.getFullName() + ", not " + schema.getFullName() + ".");
        }
        return new Reader<>(type, Vintage.of(written, schema).map(this::direct).orElseGet(() -> resolving(written)));
    }

    private Decoding direct(Vintage vintage) {
        BinaryRecord blank = (BinaryRecord) model.newRecord(null, schema);
        return (bytes, from) -> {
            Input in = INPUT.get().over(bytes, from, bytes.length);
            return whole(in.read(blank.another(), vintage), in.atEnd());
        };
    }

    /** Avro's own reader, for a newer or rearranged schema. It too checks each length against what is left. */
    private Decoding resolving(Schema written) {
        DatumReader<T> avro = new SpecificDatumReader<>(written, schema, model);
        return (bytes, from) -> {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, from, bytes.length - from, null);
            return whole(avro.read(null, in), in.isEnd());
        };
    }

    private static Object whole(Object record, boolean atEnd) {
        if (!atEnd) {
            throw new Malformed("bytes are left over after its last field");
        }
        return record;
    }

    private interface Decoding {
        Object decode(byte[] bytes, int from) throws IOException;
    }

    record Reader<T>(Class<T> type, Decoding decoding) {
        /** Reads the one record that fills the bytes after the header. */
        T read(byte[] bytes, int headerLength) {
            try {
                return type.cast(decoding.decode(bytes, headerLength));
            } catch (IOException | RuntimeException e) {
                throw new SerializationException(
                        "The bytes are not a valid " + type.getSimpleName() + ": "
                                + Objects.requireNonNullElse(e.getMessage(), "they end too soon"),
                        e);
            }
        }
    }
}
