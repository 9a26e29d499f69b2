package effectledger.replay;

import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.Optional;
import java.util.stream.Stream;

/** A fight that charges all reading to a budget. */
record BudgetedFight(Fight fight, Budget budget) implements Fight {
    @Override
    public String match() {
        return fight.match();
    }

    @Override
    public Rules rules() {
        return fight.rules();
    }

    @Override
    public String edition() {
        return fight.edition();
    }

    @Override
    public long lastSeq() {
        return fight.lastSeq();
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeSeq(long seq) {
        return fight.checkpointBeforeSeq(seq);
    }

    @Override
    public Optional<Checkpoint> checkpointBeforeTime(long tMicros) {
        return fight.checkpointBeforeTime(tMicros);
    }

    @Override
    public Stream<Event> events(long fromSeq) {
        return budget.meter(fight.events(fromSeq));
    }
}
