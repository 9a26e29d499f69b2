package effectledger.replay.tables;

import effectledger.replay.Fight;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Tables that take fights one at a time, streamed. For one thread. */
public interface FightSink extends AutoCloseable {
    /**
     * Adds what the tables lack of the fight: all of it, what came since an open match was last added, or nothing.
     *
     * @param arrivedAt when the match reached the ledger, if known: its start time if its {@code start} gave none
     * @param progress told now and then of the {@code seq} reached, and at the end of the last
     * @return how many events were new
     * @throws TableError if the tables hold another fight under the same match id, or cannot be written
     */
    long add(Fight fight, @Nullable Instant arrivedAt, LongConsumer progress);

    @Override
    void close();
}
