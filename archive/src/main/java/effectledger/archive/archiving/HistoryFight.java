package effectledger.archive.archiving;

import effectledger.projections.history.History;
import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A match in history, held still at one summary while the match itself goes on. */
public record HistoryFight(History history, MatchSummary summary, Supplier<Rules> pinnedRules) implements Fight {
    @Override
    public String match() {
        return summary.getMatch();
    }

    @Override
    public Rules rules() {
        return pinnedRules.get();
    }

    @Override
    public long lastSeq() {
        return summary.getSeq();
    }

    /** Each erasure makes a new file, under a name that is never used again. */
    @Override
    public String edition() {
        return history.head(match())
                .filter(HistoryHead::getErased)
                .map(HistoryHead::getArchived)
                .map(archived -> archived.getFiles().get(0).getName())
                .orElse("");
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
        return history.checkpointBeforeSeq(match(), Math.min(seq, lastSeq()));
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
        return history.checkpointBeforeTime(match(), tMicros, lastSeq());
    }

    @Override
    public Stream<Event> events(long fromSeq) {
        return history.events(match(), Math.max(1, fromSeq), lastSeq());
    }
}
