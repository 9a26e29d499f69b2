package effectledger.replay.report;

import effectledger.engine.Chain;
import effectledger.replay.Fight;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.state.Events;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The whole record that a report was made from, whatever its window.
 *
 * @param startedAt null if the match's start does not say
 * @param ended whether the record reaches the match's end. If not, the report is partial.
 * @param seq that of the last event, whose time and hash these are
 */
public record Extent(@Nullable Instant startedAt, boolean ended, long seq, long tMicros, String hash) {
    static Extent of(Fight fight) {
        Long startedAt = RequiredFields.command(Events.one(fight, 1)).getStartedAt();
        Event last = Events.one(fight, fight.lastSeq());
        return new Extent(
                startedAt == null ? null : Instant.ofEpochMilli(startedAt),
                last.getType() == EventType.MatchEnded,
                last.getSeq(),
                last.getTMicros(),
                Chain.hex(last.getHash()));
    }
}
