package effectledger.schemas.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.io.BinaryData;

/** Avro's primitive values, written to a buffer that grows and is used again. Not thread-safe. */
public final class Output {
    private static final int LONGEST_NUMBER = 10;
    /** The largest number, or length of a text, that takes one byte. */
    private static final int MOST_IN_A_BYTE = 63;

    private byte[] bytes = new byte[256];
    private int size;

    /** Empties it. */
    public Output reset() {
        size = 0;
        return this;
    }

    /** The buffer itself, of which {@link #size} bytes count. */
    public byte[] buffer() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void writeBoolean(boolean value) {
        writeByte(value ? 1 : 0);
    }

    public void writeInt(int value) {
        writeLong(value);
    }

    public void writeLong(long value) {
        // Most are positions, lengths and counts. Kept this short, the method is compiled into its callers.
        if (value >= 0 && value <= MOST_IN_A_BYTE) {
            writeByte(2 * (int) value);
        } else {
            writeInSevens(value << 1 ^ value >> 63);
        }
    }

    private void writeInSevens(long number) {
        reserve(LONGEST_NUMBER);
        byte[] target = bytes;
        int at = size;
        long zigzag = number;
        for (; (zigzag & ~0x7f) != 0; zigzag >>>= 7) {
            target[at++] = (byte) (zigzag | 0x80);
        }
        target[at] = (byte) zigzag;
        size = at + 1;
    }

    public void writeFloat(float value) {
        reserve(Float.BYTES);
        size += BinaryData.encodeFloat(value, bytes, size);
    }

    public void writeDouble(double value) {
        reserve(Double.BYTES);
        size += BinaryData.encodeDouble(value, bytes, size);
    }

    public void writeString(String text) {
        if (text.length() > MOST_IN_A_BYTE || !wroteAscii(text)) {
            byte[] utf8 = text.getBytes(UTF_8);
            writeLong(utf8.length);
            writeFixed(utf8);
        }
    }

    public void writeBytes(ByteBuffer value) {
        int length = value.remaining();
        writeLong(length);
        reserve(length);
        value.get(value.position(), bytes, size, length);
        size += length;
    }

    public void writeFixed(byte[] value) {
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
    }

    /** Records are mostly short names, which go in with no array of their own. */
    private boolean wroteAscii(String text) {
        int length = text.length();
        reserve(1 + length);
        byte[] target = bytes;
        int start = size + 1;
        int bits = 0;
        for (int i = 0; i < length; i++) {
            char next = text.charAt(i);
            bits |= next;
            target[start + i] = (byte) next;
        }
        if (bits >= 0x80) {
            return false;
        }
        target[size] = (byte) (2 * length);
        size = start + length;
        return true;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, 2 * (size + more));
    }
}
