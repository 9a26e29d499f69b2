package effectledger.server.backend;

import effectledger.schemas.Command;
import effectledger.schemas.Reject;
import effectledger.schemas.Rules;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The way into the ledger, and what became of what went in. Thread-safe. */
public interface LedgerInput {
    /** Stores valid rules as the newest version of their name, and returns their hash. */
    String publish(Rules rules);

    /** Returns once all are stored for good. If it throws, some may have been: sending again is harmless. */
    Receipt send(List<Command> commands) throws InterruptedException;

    /** How many of the receipt's offsets the processor has yet to finish with. One that waits behind a gap has joined its match. */
    long undecided(Receipt receipt);

    /** Those of some partitions; a command that this sent is rejected on its own. Lazy; close it. */
    Stream<Reject> rejectsSince(Instant since, IntPredicate partitions);

    /** The time before which the rejects of some partitions may have been trimmed; empty if none has been. */
    Optional<Instant> rejectsKeptSince(IntPredicate partitions);
}
