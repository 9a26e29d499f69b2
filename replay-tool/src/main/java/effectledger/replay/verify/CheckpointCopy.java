package effectledger.replay.verify;

import effectledger.engine.Canonical;
import effectledger.engine.MatchState;
import effectledger.replay.Checkpoints;
import effectledger.replay.Difference;
import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;

/** Holds checkpoints against the fold. They are outside the chain, and a forged one would change what "state" shows. */
final class CheckpointCopy implements DerivedCopy {
    private final String check;
    private final LongFunction<Optional<Checkpoint>> takenAfter;

    CheckpointCopy(String check, LongFunction<Optional<Checkpoint>> takenAfter) {
        this.check = check;
        this.takenAfter = takenAfter;
    }

    static CheckpointCopy of(String check, Fight fight) {
        Set<Long> seqs = new HashSet<>();
        for (long seq = fight.lastSeq(); seq > 0; seq--) {
            seq = Math.min(seq, Checkpoints.seqOf(fight.checkpointBeforeSeq(seq)));
            seqs.add(seq);
        }
        return new CheckpointCopy(check, seq -> seqs.contains(seq) ? fight.checkpointBeforeSeq(seq) : Optional.empty());
    }

    @Override
    public Optional<Fault> atRest(MatchState state) {
        return takenAfter
                .apply(state.seq())
                .flatMap(found -> difference(state.checkpoint(), found))
                .map(difference -> Fault.of(
                        check,
                        state.seq(),
                        null,
                        "The checkpoint after event " + state.seq() + " is not the state that the events give",
                        difference));
    }

    /** Nearly all agree, which their bytes show many times sooner than a walk over their fields. */
    private static Optional<Difference> difference(Checkpoint due, Checkpoint found) {
        return Arrays.equals(Canonical.encode(due), Canonical.encode(found))
                ? Optional.empty()
                : Difference.between(due, found);
    }
}
