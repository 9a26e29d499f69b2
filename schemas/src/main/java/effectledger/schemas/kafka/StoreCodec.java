package effectledger.schemas.kafka;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * A generated record as a state store keeps it, with no registry involved: four bytes of its schema's fingerprint, then
 * Avro's binary form. The jar carries every released schema, so a later version reads what an earlier one stored.
 * Thread-safe; make one for each class and keep it.
 */
public final class StoreCodec<T extends SpecificRecord> {
    private final RecordBytes<T> bytes;
    private final byte[] marker;
    private final Map<Integer, RecordBytes.Reader<T>> readers = new ConcurrentHashMap<>();

    public StoreCodec(Class<T> type) {
        bytes = new RecordBytes<>(type);
        int version = version(bytes.schema());
        marker = ByteBuffer.allocate(Integer.BYTES).putInt(version).array();
        readers.put(version, bytes.readerOf(bytes.schema()));
    }

    public byte[] encode(T record) {
        return bytes.write(marker, record);
    }

    /**
     * Reads what this or any released version encoded.
     *
     * @throws SerializationException if the bytes are damaged, or come from a later version
     */
    public T decode(byte[] stored) {
        if (stored.length < marker.length) {
            throw new SerializationException("A stored " + bytes.schema().getName() + " is cut short.");
        }
        return readers.computeIfAbsent(ByteBuffer.wrap(stored).getInt(), this::releasedReader)
                .read(stored, marker.length);
    }

    /** This codec for a typed store. Null stays null. */
    public Serde<T> serde() {
        return Serdes.serdeFrom(
                (topic, record) -> record == null ? null : encode(record),
                (topic, stored) -> stored == null ? null : decode(stored));
    }

    private RecordBytes.Reader<T> releasedReader(int version) {
        return ReleasedSchemas.versionsOf(bytes.schema().getFullName()).stream()
                .filter(released -> version(released) == version)
                .findFirst()
                .map(bytes::readerOf)
                .orElseThrow(() -> new SerializationException("A stored "
                        + bytes.schema().getName()
                        + " has a schema that this version does not know. Run the version that wrote it,"
                        + " or `ledger rebuild`."));
    }

    static int version(Schema schema) {
        return (int) SchemaNormalization.parsingFingerprint64(schema);
    }
}
