package effectledger.replay.tables;

import effectledger.replay.Fight;
import java.time.Instant;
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

    long events() {
        return Math.max(0, fight.lastSeq() - heldSeq);
    }
}
