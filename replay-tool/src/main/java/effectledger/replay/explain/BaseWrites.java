package effectledger.replay.explain;

import effectledger.replay.Checkpoints;
import effectledger.replay.Fight;
import effectledger.replay.explain.ValueExplanation.BaseWrite;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the last changes of one Base, or of one Current, going back a checkpoint at a time, and not for ever. */
final class BaseWrites {
    private static final int WANTED = 10;
    private static final int FURTHEST_BACK = 100_000;

    private final Fight fight;
    private final String actor;
    private final String attribute;
    private final Function<AttributeValue, Float> which;
    private final List<BaseWrite> found = new ArrayList<>();
    private long unreadSeq;
    private @Nullable Float last;

    BaseWrites(Fight fight, String actor, String attribute, long seq, Function<AttributeValue, Float> which) {
        this.fight = fight;
        this.actor = actor;
        this.attribute = attribute;
        this.which = which;
        this.unreadSeq = seq;
        while (unreadSeq > Math.max(0, seq - FURTHEST_BACK) && found.size() < WANTED && !reachedSpawn()) {
            found.addAll(0, readStretch());
        }
    }

    List<BaseWrite> recent() {
        return List.copyOf(found.subList(Math.max(0, found.size() - WANTED), found.size()));
    }

    long fromSeq() {
        return unreadSeq + 1;
    }

    private boolean reachedSpawn() {
        return !found.isEmpty() && found.get(0).type() == EventType.ActorSpawned;
    }

    private List<BaseWrite> readStretch() {
        Optional<Checkpoint> checkpoint = fight.checkpointBeforeSeq(unreadSeq - 1);
        long start = Checkpoints.seqOf(checkpoint);
        last = checkpoint.stream()
                .flatMap(then -> then.getActors().stream())
                .filter(state -> state.getActor().equals(actor))
                .flatMap(state -> state.getAttributes().stream())
                .filter(value -> value.getAttribute().equals(attribute))
                .map(which)
                .findFirst()
                .orElse(null);
        List<BaseWrite> writes = new ArrayList<>();
        try (Stream<Event> events = fight.events(start + 1)) {
            events.limit(unreadSeq - start)
                    .filter(event -> actor.equals(event.getActor()))
                    .forEachOrdered(event -> note(event, writes));
        }
        unreadSeq = start;
        return writes;
    }

    private void note(Event event, List<BaseWrite> writes) {
        if (event.getType() == EventType.ActorSpawned) {
            writes.clear();
            last = null;
        }
        for (AttributeValue change : event.getChanges()) {
            Float after = which.apply(change);
            if (change.getAttribute().equals(attribute) && !after.equals(last)) {
                writes.add(new BaseWrite(
                        event.getSeq(),
                        event.getTMicros(),
                        event.getType(),
                        event.getEffect(),
                        event.getSource(),
                        last,
                        after,
                        event.getReason()));
                last = after;
            }
        }
        if (writes.size() > WANTED) {
            writes.remove(0);
        }
    }
}
