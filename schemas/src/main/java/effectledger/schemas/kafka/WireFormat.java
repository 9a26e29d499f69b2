package effectledger.schemas.kafka;

import java.nio.ByteBuffer;
import org.apache.kafka.common.errors.SerializationException;

/** Confluent's framing: a zero byte, the schema's id in four big-endian bytes, then the record in Avro's binary form. */
final class WireFormat {
    static final int HEADER_LENGTH = 5;

    private static final byte MAGIC = 0;

    private WireFormat() {}

    static byte[] header(int schemaId) {
        return ByteBuffer.allocate(HEADER_LENGTH).put(MAGIC).putInt(schemaId).array();
    }

    static int schemaId(byte[] value) {
        if (value.length < HEADER_LENGTH || value[0] != MAGIC) {
            throw new SerializationException("The bytes are not in Confluent's wire format, "
                    + "which starts with a zero byte and a four-byte schema id.");
        }
        int id = ByteBuffer.wrap(value).getInt(1);
        if (id <= 0) {
            throw new SerializationException("The bytes name schema " + id + ", but a registry's ids start at 1.");
        }
        return id;
    }
}
