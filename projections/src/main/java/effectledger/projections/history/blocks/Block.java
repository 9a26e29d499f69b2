package effectledger.projections.history.blocks;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import effectledger.engine.Chain;
import effectledger.schemas.Event;
import effectledger.schemas.EventBlock;
import effectledger.schemas.Hash;
import effectledger.schemas.kafka.StoreCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive events of one match, each as it is on the topic. A block never changes, so any thread may read it.
 *
 * <p>Compressed, an event is mostly its hash. So a {@linkplain #packed packed} block leaves out each hash that follows
 * from the one before, and reading works it out again. A hash that does not follow is kept, for {@code verify} to find.
 * So are the first and the last, which hold the events between them to the chain.
 */
public final class Block {
    private static final StoreCodec<EventBlock> PLAIN = new StoreCodec<>(EventBlock.class);
    private static final int ZSTD_LEVEL = 3;
    private static final int ZSTD_MAGIC = 0x28b52ffd;
    private static final int HASH_BYTES = 32;

    /** Before each event: its length, and where in it the hash lies that need not be stored, or {@link #KEPT}. */
    private static final int HEADER_BYTES = Integer.BYTES + Short.BYTES;

    private static final short KEPT = 0;

    private final long firstSeq;
    private final int count;
    private final byte[] bytes;
    private final int size;
    private final boolean lacksHashes;

    private Block(long firstSeq, int count, byte[] bytes, int size, boolean lacksHashes) {
        this.firstSeq = firstSeq;
        this.count = count;
        this.bytes = bytes;
        this.size = size;
        this.lacksHashes = lacksHashes;
    }

    /** An empty one, to begin with the event after {@code seq}. */
    public static Block after(long seq) {
        return new Block(seq + 1, 0, new byte[0], 0, false);
    }

    /** From either stored form. */
    public static Block read(long lastSeq, byte[] stored) {
        if (ByteBuffer.wrap(stored).getInt() != ZSTD_MAGIC) {
            List<ByteBuffer> events = PLAIN.decode(stored).getEvents();
            Block block = after(lastSeq - events.size());
            for (ByteBuffer event : events) {
                block = block.with(Utils.toArray(event), KEPT);
            }
            return block;
        }
        byte[] bytes = Zstd.decompress(stored, (int) Zstd.getFrameContentSize(stored));
        int count = 0;
        for (int at = 0; at < bytes.length; at = endOfEventAt(bytes, at)) {
            count++;
        }
        return new Block(lastSeq - count + 1, count, bytes, bytes.length, true);
    }

    /** A block with one more event. It shares this one's bytes, so a block can be added to only once. */
    public Block with(Hash previous, Event event, byte[] value) {
        boolean follows = Chain.link(previous, event).equals(event.getHash());
        return with(value, follows ? placeOf(event.getHash().bytes(), value) : KEPT);
    }

    private Block with(byte[] value, short hashAt) {
        int longer = size + HEADER_BYTES + value.length;
        byte[] room = longer <= bytes.length ? bytes : Arrays.copyOf(bytes, Math.max(longer, size + size / 2));
        ByteBuffer.wrap(room)
                .position(size)
                .putInt(value.length)
                .putShort(hashAt)
                .put(value);
        return new Block(firstSeq, count + 1, room, longer, false);
    }

    /** Confluent's framing begins with 0 or 1, and plain Avro follows. Another might compress, or carry a checksum. */
    private static short placeOf(byte[] hash, byte[] value) {
        if (value[0] == 0 || value[0] == 1) {
            for (short at = 1; at < Short.MAX_VALUE && at + HASH_BYTES <= value.length; at++) {
                if (value[at] == hash[0] && Arrays.equals(value, at, at + HASH_BYTES, hash, 0, HASH_BYTES)) {
                    return at;
                }
            }
        }
        return KEPT;
    }

    public long lastSeq() {
        return firstSeq + count - 1;
    }

    public boolean has(long seq) {
        return firstSeq <= seq && seq <= lastSeq();
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public int sizeBytes() {
        return size;
    }

    /** The stored form from feature level 2 on. */
    public byte[] packed() {
        byte[] copy = Arrays.copyOf(bytes, size);
        ByteBuffer headers = ByteBuffer.wrap(copy);
        for (int at = 0; at < size; at = endOfEventAt(copy, at)) {
            short hashAt = headers.getShort(at + Integer.BYTES);
            if (at == 0 || endOfEventAt(copy, at) == size) {
                headers.putShort(at + Integer.BYTES, KEPT);
            } else if (hashAt != KEPT) {
                int from = at + HEADER_BYTES + hashAt;
                Arrays.fill(copy, from, from + HASH_BYTES, (byte) 0);
            }
        }
        return Zstd.compress(copy, ZSTD_LEVEL);
    }

    /** The stored form that release 0.1.0 reads. */
    public byte[] plain() {
        List<ByteBuffer> events = new ArrayList<>(count);
        for (int at = 0; at < size; at = endOfEventAt(bytes, at)) {
            events.add(ByteBuffer.wrap(valueAt(at)));
        }
        return PLAIN.encode(new EventBlock(events));
    }

    /** The events from one that it {@link #has}, each decoded as it is taken. */
    public Iterator<Event> events(long fromSeq, Hashes hashes, Function<byte[], Event> decoder) {
        Reading reading = new Reading(decoder, lacksHashes && hashes == Hashes.ALL);
        for (long seq = firstSeq; seq < fromSeq; seq++) {
            reading.skip();
        }
        return reading;
    }

    private byte[] valueAt(int at) {
        return Arrays.copyOfRange(bytes, at + HEADER_BYTES, endOfEventAt(bytes, at));
    }

    private static int endOfEventAt(byte[] bytes, int at) {
        return at + HEADER_BYTES + ByteBuffer.wrap(bytes).getInt(at);
    }

    /** Which events a reader needs the hashes of. */
    public enum Hashes {
        ALL,
        /** Any but a block's last may have zeros for its hash. That spares the work of a pass that ends where a block does. */
        LAST
    }

    private final class Reading implements Iterator<Event> {
        private final Function<byte[], Event> decoder;
        private final boolean links;
        private int at;
        private @Nullable Hash previous;

        Reading(Function<byte[], Event> decoder, boolean links) {
            this.decoder = decoder;
            this.links = links;
        }

        @Override
        public boolean hasNext() {
            return at < size;
        }

        @Override
        public Event next() {
            Event event = decoder.apply(valueAt(at));
            if (links && ByteBuffer.wrap(bytes).getShort(at + Integer.BYTES) != KEPT) {
                event.setHash(Chain.link(requireNonNull(previous), event));
            }
            previous = event.getHash();
            at = endOfEventAt(bytes, at);
            return event;
        }

        void skip() {
            if (links) {
                next();
            } else {
                at = endOfEventAt(bytes, at);
            }
        }
    }
}
