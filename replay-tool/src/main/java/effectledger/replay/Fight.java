package effectledger.replay;

import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of one match, as far as it had come when this view was taken. It never changes, ends between two commands,
 * and may be read by several threads at once.
 *
 * <p>Checkpoints only save time: a fight may have none. Each holds the state after an event that is {@code
 * lastOfCommand}.
 */
public interface Fight {
    String match();

    /** The rules that the match started with. */
    Rules rules();

    /** The {@code seq} of its last event. */
    long lastSeq();

    /** The newest checkpoint taken at or before that event. */
    Optional<Checkpoint> checkpointBeforeSeq(long seq);

    /** The newest checkpoint whose clock is at or before that time. */
    Optional<Checkpoint> checkpointBeforeTime(long tMicros);

    /** The events from {@code fromSeq} to {@link #lastSeq()}, in order, read as they are asked for. Close the stream. */
    Stream<Event> events(long fromSeq);

    /** The signature over its last hash, good or bad, if it is kept in a signed file. */
    default @Nullable FightSignature signature() {
        return null;
    }

    /**
     * Differs between two views of a match if events that both have were rewritten in between, as by an erasure. The
     * hashes do not show that, so whatever is kept of a fight must be keyed by this too.
     */
    default String edition() {
        return "";
    }

    /** What running its commands again is charged to. */
    default Budget budget() {
        return Budget.UNLIMITED;
    }
}
