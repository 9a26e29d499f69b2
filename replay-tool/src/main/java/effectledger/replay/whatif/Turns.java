package effectledger.replay.whatif;

import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Gives the two runs each command of the record: one as it was, the other as the change would have had it. */
sealed interface Turns permits DecidedTurns, RecordedTurns {
    /** Plays one command on both, knowing the next few events of the record. */
    void take(Command command, long seq, boolean leftOut, Collection<Event> upcoming);

    /** Null if the ledger decided the match, and so decides all of it again. */
    @Nullable
    Coverage coverage();
}
