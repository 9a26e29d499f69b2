package effectledger.processor.store;

import com.github.luben.zstd.Zstd;
import effectledger.engine.Chain;
import effectledger.engine.MatchState;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.schemas.Event;
import effectledger.schemas.EventBlock;
import effectledger.schemas.kafka.StoreCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One page of the {@link EventTail}, and its stored forms.
 *
 * <p>Compressed, an event is mostly its hash, and whoever folds an event can work that out. So from feature level 2 on, a
 * page holds zeros in place of hashes, and is compressed.
 */
public final class TailPage {
    private static final StoreCodec<EventBlock> BLOCK = new StoreCodec<>(EventBlock.class);
    private static final int ZSTD_LEVEL = 1;
    private static final int ZSTD_MAGIC = 0x28b52ffd;

    private final boolean packed;
    private final List<ByteBuffer> events = new ArrayList<>();
    private int sizeBytes;

    TailPage(FeatureLevel level) {
        packed = !level.isFirst();
    }

    /** The events of a page in either form. */
    static List<ByteBuffer> eventsIn(byte[] stored) {
        boolean packed = ByteBuffer.wrap(stored).getInt() == ZSTD_MAGIC;
        return BLOCK.decode(packed ? Zstd.decompress(stored, (int) Zstd.getFrameContentSize(stored)) : stored)
                .getEvents();
    }

    /** Gives an event that was read from a page its hash back, just before it is folded onto that state. */
    public static Event relinked(Event event, MatchState before) {
        if (event.getHash().equals(Chain.ORIGIN)) {
            event.setHash(Chain.link(before.hash(), event));
        }
        return event;
    }

    void add(Event event, byte[] value) {
        events.add(ByteBuffer.wrap(packed ? without(event.getHash().bytes(), value) : value));
        sizeBytes += value.length;
    }

    List<ByteBuffer> events() {
        return events;
    }

    int sizeBytes() {
        return sizeBytes;
    }

    byte[] stored() {
        byte[] block = BLOCK.encode(new EventBlock(events));
        return packed ? Zstd.compress(block, ZSTD_LEVEL) : block;
    }

    /** Confluent's framing begins with 0 or 1, and plain Avro follows. Another might compress, or carry a checksum. */
    private static byte[] without(byte[] hash, byte[] value) {
        if (value[0] == 0 || value[0] == 1) {
            for (int at = 1; at + hash.length <= value.length; at++) {
                if (value[at] == hash[0] && Arrays.equals(value, at, at + hash.length, hash, 0, hash.length)) {
                    byte[] blanked = value.clone();
                    Arrays.fill(blanked, at, at + hash.length, (byte) 0);
                    return blanked;
                }
            }
        }
        return value;
    }
}
