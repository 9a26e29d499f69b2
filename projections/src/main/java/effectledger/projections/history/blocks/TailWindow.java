package effectledger.projections.history.blocks;

import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.HistoryHead;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The stretch of the events topic that holds a partition's {@linkplain Tail tails}. The topic keeps those events safe, so
 * a commit stores only the stretch's two offsets, and the task that comes next reads it again. For the stream thread.
 */
public final class TailWindow {
    /** From one offset to just before another. */
    public record Offsets(long from, long end) {}

    private static final byte[] NONE = {};

    private final Store store;
    private final StoreKey key;
    private final Collection<Tail> tails;
    private final Consumer<HistoryHead> saving;
    private final LongSupplier mostBytes;
    private byte[] stored;
    private Tail.Place latest = new Tail.Place(-1, 0);
    private long bytesRead;
    private boolean closing;

    /**
     * @param tails a view of the partition's tails
     * @param saving stores a head with its tail, and takes that out of the view
     * @param mostBytes bounds the stretch and the tails' heads together, and so both the heap and the reading again
     */
    public TailWindow(
            Store store, StoreKey key, Collection<Tail> tails, Consumer<HistoryHead> saving, LongSupplier mostBytes) {
        this.store = store;
        this.key = key;
        this.tails = tails;
        this.saving = saving;
        this.mostBytes = mostBytes;
        stored = store.get(key).orElse(NONE);
    }

    /** As the last commit left it; empty if there were no tails. */
    public Optional<Offsets> committed() {
        ByteBuffer offsets = ByteBuffer.wrap(stored);
        return offsets.hasRemaining()
                ? Optional.of(new Offsets(offsets.getLong(), offsets.getLong()))
                : Optional.empty();
    }

    public void extendTo(long offset, int recordBytes) {
        // A group that has lost its offsets goes back over what is filed.
        latest = new Tail.Place(Math.max(offset, latest.offset()), bytesRead);
        bytesRead += recordBytes;
    }

    public Tail.Place latest() {
        return latest;
    }

    /** Has this commit save every tail. Reading again must meet only events that were filed, and filed from the topic. */
    public void closeAtCommit() {
        closing = true;
    }

    /** Whether a tail may outlast this commit. Release 0.1.0 would not know to read it again. */
    public boolean staysOpen() {
        return !closing && !store.level().isFirst();
    }

    /** Saves the oldest tails until the rest fit, and stores where those lie. */
    public void beforeCommit() {
        List<Tail> oldestFirst = tails.stream()
                .sorted(Comparator.comparingLong(tail -> tail.since().offset()))
                .toList();
        long headBytes = oldestFirst.stream().mapToLong(Tail::headBytes).sum();
        long room = staysOpen() ? mostBytes.getAsLong() : 0;
        byte[] offsets = NONE;
        for (Tail tail : oldestFirst) {
            if (bytesRead - tail.since().bytesBefore() + headBytes <= room) {
                offsets = ByteBuffer.allocate(2 * Long.BYTES)
                        .putLong(tail.since().offset())
                        .putLong(latest.offset() + 1)
                        .array();
                break;
            }
            saving.accept(tail.head());
            headBytes -= tail.headBytes();
        }
        if (!Arrays.equals(offsets, stored)) {
            store.put(key, offsets);
            stored = offsets;
        }
        closing = false;
    }
}
