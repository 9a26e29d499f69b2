package effectledger.processor.store;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.engine.Sequencer;
import effectledger.engine.StateSink;
import effectledger.plumbing.store.StoreKey;
import effectledger.plumbing.store.StoreWriter;
import effectledger.projections.api.StoredNotes;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.OpenMatch;
import java.time.Duration;
import java.util.function.ObjLongConsumer;

/** Writes each part of a match to the store. It never reads. */
public final class MatchWriter {
    private final StoreWriter store;
    private final long tombstoneAfterMillis;
    private long storedBytes;

    public MatchWriter(StoreWriter store, Duration tombstoneAfter) {
        this.store = (key, value) -> {
            storedBytes += value == null ? 0 : value.length;
            store.put(key, value);
        };
        tombstoneAfterMillis = tombstoneAfter.toMillis();
    }

    /** How many bytes of values it has written to the store so far. */
    public long storedBytes() {
        return storedBytes;
    }

    public void open(MatchHeader header, Sequencer order, long arrivedAt, long heardAt) {
        store.put(
                StoreKeys.OPEN.and(header.getMatch()),
                StoreKeys.OPEN_MATCH.encode(new OpenMatch(header, order.state(), arrivedAt, heardAt)));
    }

    public void notes(StoredNotes notes) {
        notes.save(store);
    }

    /** Takes the match out of the store, all but its seal. */
    public void ended(MatchState state, Sequencer order) {
        String match = state.match();
        for (Actor actor : state.actors()) {
            store.delete(StoreKeys.ACTORS.and(match).and(actor.id()));
        }
        if (state.heldSpecCount() > 0) {
            state.checkpoint()
                    .getSpecs()
                    .forEach(spec -> store.delete(StoreKeys.SPECS.and(match).and(spec.getId())));
        }
        store.delete(StoreKeys.OPEN.and(match));
        seal(match, order);
    }

    public void seal(String match, Sequencer order) {
        store.put(StoreKeys.SEALS.and(match), StoreKeys.SEAL.encode(order.state()));
    }

    /** Books the tombstone of an actor that has left. It says false, and books nothing, if that is due already. */
    public boolean bookClearing(String match, String actor, long leftAt) {
        long due = leftAt + tombstoneAfterMillis;
        if (due <= System.currentTimeMillis()) {
            return false;
        }
        StoreKey clearing = StoreKeys.CLEARINGS.and(due).and(match).and(actor);
        store.mark(clearing);
        store.put(
                StoreKeys.LATEST_CLEARING.and(match).and(actor),
                clearing.bytes().get());
        return true;
    }

    /** Takes a match's changed actors and specs, and reports each actor's new size. Of an ended match it only deletes. */
    public StateSink changesOf(String match, boolean ended, ObjLongConsumer<String> sizes) {
        StoreKey actors = StoreKeys.ACTORS.and(match);
        return new StateSink() {
            @Override
            public void actor(Actor actor) {
                if (!ended) {
                    store.put(actors.and(actor.id()), StoreKeys.ACTOR.encode(actor.toState()));
                    sizes.accept(actor.id(), actor.weightBytes());
                }
            }

            @Override
            public void actorGone(String id) {
                store.delete(actors.and(id));
                sizes.accept(id, 0);
            }

            @Override
            public void spec(HeldSpec spec) {
                if (!ended) {
                    store.put(StoreKeys.SPECS.and(match).and(spec.getId()), StoreKeys.SPEC.encode(spec));
                }
            }

            @Override
            public void specGone(String id) {
                store.delete(StoreKeys.SPECS.and(match).and(id));
            }
        };
    }
}
