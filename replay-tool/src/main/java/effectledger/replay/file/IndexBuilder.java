package effectledger.replay.file;

import effectledger.engine.Canonical;
import effectledger.schemas.BlockMark;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.CheckpointMark;
import effectledger.schemas.FightClosing;
import effectledger.schemas.FightEntry;
import effectledger.schemas.FightIndex;
import effectledger.schemas.MatchHeader;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a file's index from its blocks and entries as they go by, whether they are being written or read. */
final class IndexBuilder {
    private final List<BlockMark> blocks = new ArrayList<>();
    private final List<CheckpointMark> checkpoints = new ArrayList<>();
    private @Nullable BlockMark unlisted;
    private long events;

    /** @param eventsBefore none, unless the file is a later part of a fight */
    IndexBuilder(long eventsBefore) {
        events = eventsBefore;
    }

    /** Begins a block. It is listed with its first entry, unless that is the closing. */
    BlockMark block(long offset, int crc) {
        unlisted = new BlockMark(offset, events + 1, crc);
        return unlisted;
    }

    void entry(FightEntry entry) {
        if (unlisted != null && entry.getClosing() == null) {
            blocks.add(unlisted);
            unlisted = null;
        }
        Checkpoint checkpoint = entry.getCheckpoint();
        if (checkpoint != null) {
            MatchHeader header = checkpoint.getHeader();
            checkpoints.add(new CheckpointMark(header.getSeq(), header.getTMicros(), blocks.size() - 1));
        } else if (entry.getEvent() != null) {
            events++;
        }
    }

    long events() {
        return events;
    }

    FightIndex index(ByteBuffer sync, int headerCrc) {
        return new FightIndex(sync.getLong(0), headerCrc, blocks, checkpoints);
    }

    /** What the closing entry's {@code crc} must be. */
    static int crcOf(FightClosing closing) {
        FightClosing bare = new FightClosing(
                closing.getLastSeq(), closing.getLastHash(), closing.getSignature(), closing.getIndex(), 0);
        byte[] bytes = Canonical.encode(bare);
        return Container.crc(bytes, bytes.length);
    }

    /** Whether the closing entry's index is about this container, rather than one that another tool copied it from. */
    static boolean describes(FightClosing closing, Container container) {
        return closing.getIndex().getSync() == container.sync().getLong(0);
    }
}
