package effectledger.replay;

import effectledger.engine.MatchState;
import effectledger.schemas.Checkpoint;
import java.util.Optional;

/** Where to begin reading a fight. Having no checkpoint is the same as having one before the first event. */
public final class Checkpoints {
    private Checkpoints() {}

    /** For reading all events from a time on: a checkpoint at that very time may already hold some of them. */
    public static Optional<Checkpoint> strictlyBefore(Fight fight, long tMicros) {
        return tMicros <= 0 ? Optional.empty() : fight.checkpointBeforeTime(tMicros - 1);
    }

    /** The last event that it holds. */
    public static long seqOf(Optional<Checkpoint> checkpoint) {
        return checkpoint.map(found -> found.getHeader().getSeq()).orElse(0L);
    }

    /** The state to fold the later events into. */
    public static MatchState stateOf(Optional<Checkpoint> checkpoint) {
        return checkpoint.map(Folds::restore).orElseGet(MatchState::new);
    }
}
