package effectledger.replay.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Avro's primitive values, read from bytes in memory. No length is believed beyond the bytes that are there. */
final class Input {
    private static final int NAME_SLOTS = 4096;
    private static final int LONGEST_NAME = 96;

    // A fight says the same few names millions of times. Sharing them spares their decoding and the fold's hashing.
    private final String[] names = new String[NAME_SLOTS];
    private final byte[][] nameBytes = new byte[NAME_SLOTS][];

    private byte[] bytes = {};
    private int position;
    private int end;

    Input over(byte[] source, int length) {
        bytes = source;
        position = 0;
        end = length;
        return this;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == end;
    }

    byte readByte() {
        return bytes[take(1)];
    }

    long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            zigzag |= (long) (next & 0x7f) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw new Malformed("a number does not end");
    }

    int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw new Malformed("a number is too large");
        }
        return (int) value;
    }

    float readFloat() {
        return Float.intBitsToFloat(readFourBytes());
    }

    double readDouble() {
        return Double.longBitsToDouble(Integer.toUnsignedLong(readFourBytes()) | (long) readFourBytes() << 32);
    }

    /** The position of a union's branch or an enum's symbol. */
    int readChoice(int choices) {
        long choice = readLong();
        if (choice < 0 || choice >= choices) {
            throw new Malformed("a choice is out of range");
        }
        return (int) choice;
    }

    /** The number of items in the next run of an array or map; 0 at its end. */
    long readCount() {
        long count = readLong();
        if (count < 0) {
            readLong(); // The run's size in bytes, for readers that skip.
            count = -count;
        }
        if (count < 0 || count > end - position) {
            throw new Malformed("a list claims more items than it has");
        }
        return count;
    }

    byte[] readFixed(long length) {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, position);
    }

    void readInto(byte[] target) {
        System.arraycopy(bytes, take(target.length), target, 0, target.length);
    }

    byte[] readBytes() {
        return readFixed(readLong());
    }

    String readString() {
        int from = take(readLong());
        int length = position - from;
        if (length > LONGEST_NAME) {
            return new String(bytes, from, length, UTF_8);
        }
        int hash = length;
        for (int i = from; i < position; i++) {
            hash = 31 * hash + bytes[i];
        }
        int slot = (hash ^ hash >>> 12) & (NAME_SLOTS - 1);
        byte[] known = nameBytes[slot];
        if (known == null || !Arrays.equals(known, 0, known.length, bytes, from, position)) {
            nameBytes[slot] = Arrays.copyOfRange(bytes, from, position);
            names[slot] = new String(bytes, from, length, UTF_8);
        }
        return names[slot];
    }

    private int readFourBytes() {
        int at = take(4);
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24;
    }

    private int take(long length) {
        if (length < 0 || length > end - position) {
            throw new Malformed("a value runs past the end of its block");
        }
        int from = position;
        position += (int) length;
        return from;
    }
}
