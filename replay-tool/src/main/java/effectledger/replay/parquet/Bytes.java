package effectledger.replay.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing run of bytes. Parquet's numbers are little-endian. */
final class Bytes {
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    /** The buffer to put so many more bytes into. */
    ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), buffer.position() + bytes))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }

    void add(int oneByte) {
        room(1).put((byte) oneByte);
    }

    void add(Bytes more) {
        room(more.size()).put(more.buffer.array(), 0, more.size());
    }

    void addWithLength(byte[] bytes) {
        room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }

    int size() {
        return buffer.position();
    }

    byte[] toArray() {
        return Arrays.copyOf(buffer.array(), size());
    }
}
