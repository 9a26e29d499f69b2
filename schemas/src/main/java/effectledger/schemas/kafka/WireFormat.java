package effectledger.schemas.kafka;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;

/**
 * Confluent's framing. A zero byte and the schema's id in four big-endian bytes come before the record in Avro's binary
 * form. Since Confluent 8 it may be a one and the schema's GUID instead, and either may travel in a header.
 */
public final class WireFormat {
    private static final String HEADER = "__value_schema_id";
    private static final byte BY_ID = 0;
    private static final byte BY_GUID = 1;

    private WireFormat() {}

    /** A Kafka record's value in a form that needs no headers: with its schema named before it, wherever that came. */
    public static byte[] selfContained(Headers headers, byte[] value) {
        Header header = headers.lastHeader(HEADER);
        byte[] prefix = header == null ? null : header.value();
        return prefix == null
                ? value
                : ByteBuffer.allocate(prefix.length + value.length)
                        .put(prefix)
                        .put(value)
                        .array();
    }

    /** The id or GUID of the schema that a value names; empty if it is not in this format. */
    public static Optional<String> schemaNamedIn(byte[] value) {
        try {
            return Optional.of(schemaOf(value).toString());
        } catch (SerializationException notFramed) {
            return Optional.empty();
        }
    }

    static byte[] prefix(int schemaId) {
        return ByteBuffer.allocate(SchemaRef.Id.LENGTH)
                .put(BY_ID)
                .putInt(schemaId)
                .array();
    }

    static SchemaRef schemaOf(byte[] value) {
        ByteBuffer bytes = ByteBuffer.wrap(value);
        if (value.length >= SchemaRef.Guid.LENGTH && value[0] == BY_GUID) {
            return new SchemaRef.Guid(new UUID(bytes.getLong(1), bytes.getLong(1 + Long.BYTES)));
        }
        if (value.length < SchemaRef.Id.LENGTH || value[0] != BY_ID) {
            throw new SerializationException("The bytes are not in Confluent's wire format, "
                    + "which starts with a zero byte and a four-byte schema id.");
        }
        int id = bytes.getInt(1);
        if (id <= 0) {
            throw new SerializationException("The bytes name schema " + id + ", but a registry's ids start at 1.");
        }
        return new SchemaRef.Id(id);
    }
}
