package effectledger.replay;

import effectledger.engine.MatchState;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;

/** The engine's fold for records from outside. The engine trusts its events; a file may hold anything. */
public final class Folds {
    private Folds() {}

    /**
     * Folds the next event into the state.
     *
     * @throws DamagedFight if the event does not follow from the state
     */
    public static void fold(MatchState state, Event event) {
        try {
            state.fold(event);
        } catch (RuntimeException misfit) {
            throw new DamagedFight(
                    "Event %d does not fit the events before it. Run verify on this fight.".formatted(event.getSeq()),
                    misfit);
        }
    }

    /**
     * The state that a checkpoint holds.
     *
     * @throws DamagedFight if the checkpoint is no state that a match can be in
     */
    public static MatchState restore(Checkpoint checkpoint) {
        try {
            return MatchState.restore(checkpoint);
        } catch (RuntimeException misfit) {
            throw new DamagedFight(
                    "The checkpoint after event %d contradicts itself. Run verify on this fight."
                            .formatted(checkpoint.getHeader().getSeq()),
                    misfit);
        }
    }
}
