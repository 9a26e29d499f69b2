package effectledger.replay.redaction;

import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.FightSignature;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fight as a redaction leaves it. The original's checkpoints name the player, so it has none. */
record RedactedFight(Fight original, Redaction redaction) implements Fight {
    @Override
    public String match() {
        return original.match();
    }

    @Override
    public Rules rules() {
        return original.rules();
    }

    @Override
    public long lastSeq() {
        return original.lastSeq();
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
        return Optional.empty();
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
        return Optional.empty();
    }

    @Override
    public Stream<Event> events(long fromSeq) {
        return original.events(fromSeq).map(redaction);
    }

    @Override
    public @Nullable FightSignature signature() {
        return original.signature();
    }
}
