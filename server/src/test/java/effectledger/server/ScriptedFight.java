package effectledger.server;

import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** A fight that no list could hold: one that never ends, stalls, or changes its length as a test goes. */
record ScriptedFight(String match, Rules rules, LongSupplier length, LongFunction<Stream<Event>> eventsFrom)
        implements Fight {
    ScriptedFight(String match, LongSupplier length, LongFunction<Stream<Event>> eventsFrom) {
        this(match, Arena.RULES, length, eventsFrom);
    }

    @Override
    public long lastSeq() {
        return length.getAsLong();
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
        return eventsFrom.apply(fromSeq).limit(lastSeq() - fromSeq + 1);
    }
}
