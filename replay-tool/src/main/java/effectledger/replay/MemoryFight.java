package effectledger.replay;

import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A fight small enough to hold in a list. It has no checkpoints, so every question folds from the start. */
public record MemoryFight(Rules rules, List<Event> all) implements Fight {
    @Override
    public String match() {
        return all.get(0).getMatch();
    }

    @Override
    public long lastSeq() {
        return all.get(all.size() - 1).getSeq();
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
        return all.stream().skip(Math.max(1, fromSeq) - 1);
    }
}
