package effectledger.replay.tables;

import effectledger.engine.Chain;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import java.time.Instant;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What some tables lack of a fight: its events after {@code heldSeq}. */
record NewEvents(Fight fight, MatchColumns matchColumns, long heldSeq) {
    /** The tables hold nothing of the match if {@code held} is null. */
    static NewEvents of(Fight fight, @Nullable Instant arrivedAt, @Nullable HeldMatch held) {
        return held == null
                ? new NewEvents(fight, MatchColumns.of(fight, arrivedAt), 0)
                : new NewEvents(fight, held.matchColumns(fight), held.lastSeq());
    }

    NewEvents fromTheStart() {
        return new NewEvents(fight, matchColumns, 0);
    }

    /** Makes the rows, and returns what the tables hold once they have them. */
    HeldMatch tabulate(RowSink out, LongConsumer progress) {
        Event last = new Tabulation(fight, out, heldSeq).run(progress);
        return new HeldMatch(last.getSeq(), Chain.hex(last.getHash()), matchColumns.startedAt());
    }

    long events() {
        return Math.max(0, fight.lastSeq() - heldSeq);
    }
}
