package effectledger.schemas.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;

/**
 * Avro's binary encoding, read from bytes in memory that may come from anyone. No length is believed beyond the bytes
 * that are there, and a record may nest only so deep. Reading throws {@link Malformed}.
 * Not thread-safe.
 */
public final class Input {
    /** A limit for records from outside, with room for the largest rules. */
    public static final long UNTRUSTED_HEAP_BYTES = 128 << 20;

    private static final int DEEPEST = 256;

    private static final int OBJECT_BYTES = 16;
    private static final int FIELD_BYTES = 6;
    private static final int ITEM_BYTES = 20;
    private static final int PAIR_BYTES = 120;
    private static final int TEXT_BYTES = 40;
    private static final int NAME_SLOTS = 4096;
    private static final int LONGEST_NAME = 96;

    // A fight says the same few names millions of times. Sharing them spares their decoding and the fold's hashing.
    private final String[] names = new String[NAME_SLOTS];
    private final byte[][] nameBytes = new byte[NAME_SLOTS][];

    private byte[] bytes = {};
    private int position;
    private int end;
    private Vintage vintage = Vintage.CURRENT;
    private int depth;
    private long heapBytes;
    private long mostHeapBytes = Long.MAX_VALUE;

    /** Points it at the bytes from one position to just before another. */
    public Input over(byte[] source, int from, int to) {
        bytes = source;
        position = from;
        end = to;
        return this;
    }

    /** Limits the heap that one record may unpack to, for bytes that are many and not our own. */
    public Input limitedTo(long heapBytesOfARecord) {
        mostHeapBytes = heapBytesOfARecord;
        return this;
    }

    /** Fills in a new record from the next bytes. Its empty collections are immutable. */
    public <T extends BinaryRecord> T read(T record, Vintage written) {
        vintage = written;
        depth = 0;
        heapBytes = 0;
        record.readFrom(this);
        return record;
    }

    /** Begins a record of so many fields, and says how many of them were written. */
    public int enter(Schema record, int fields) {
        if (++depth > DEEPEST) {
            throw new Malformed("a record nests too deeply");
        }
        spend(OBJECT_BYTES + (long) FIELD_BYTES * fields);
        return vintage.fieldsOf(record, fields);
    }

    /** Ends a record. The fields that were not written get their defaults. */
    public void leave(BinaryRecord record, int written, int fields) {
        depth--;
        for (int field = written; field < fields; field++) {
            record.put(
                    field,
                    SpecificData.get()
                            .getDefaultValue(record.getSchema().getFields().get(field)));
        }
    }

    public int position() {
        return position;
    }

    public boolean atEnd() {
        return position == end;
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public long readLong() {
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

    public int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw new Malformed("a number is too large");
        }
        return (int) value;
    }

    public float readFloat() {
        return Float.intBitsToFloat(readFourBytes());
    }

    public double readDouble() {
        return Double.longBitsToDouble(Integer.toUnsignedLong(readFourBytes()) | (long) readFourBytes() << 32);
    }

    /** The position of a union's branch or an enum's symbol. */
    public int readChoice(int choices) {
        long choice = readLong();
        if (choice < 0 || choice >= choices) {
            throw new Malformed("a choice is out of range");
        }
        return (int) choice;
    }

    /** The number of items in the next run of an array; 0 at its end. */
    public long readItemCount() {
        return readCount(ITEM_BYTES);
    }

    /** The number of pairs in the next run of a map; 0 at its end. */
    public long readPairCount() {
        return readCount(PAIR_BYTES);
    }

    private long readCount(int heapBytesEach) {
        long count = readLong();
        if (count < 0) {
            readLong(); // The run's size in bytes, for readers that skip.
            count = -count;
        }
        if (count < 0 || count > end - position) {
            throw new Malformed("a list claims more items than it has");
        }
        spend(count * heapBytesEach);
        return count;
    }

    public byte[] readFixed(long length) {
        int from = take(length);
        return Arrays.copyOfRange(bytes, from, position);
    }

    public byte[] readBytes() {
        return readFixed(readLong());
    }

    public String readString() {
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
            spend(TEXT_BYTES);
            nameBytes[slot] = Arrays.copyOfRange(bytes, from, position);
            names[slot] = new String(bytes, from, length, UTF_8);
        }
        return names[slot];
    }

    private byte readByte() {
        return bytes[take(1)];
    }

    private void spend(long more) {
        heapBytes += more;
        if (heapBytes > mostHeapBytes) {
            throw new Malformed("a record unpacks to more than " + (mostHeapBytes >> 20) + " MiB");
        }
    }

    private int readFourBytes() {
        int at = take(4);
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8 | (bytes[at + 2] & 0xff) << 16 | bytes[at + 3] << 24;
    }

    private int take(long length) {
        if (length < 0 || length > end - position) {
            throw new Malformed("a value runs past the end of the bytes");
        }
        int from = position;
        position += (int) length;
        return from;
    }
}
