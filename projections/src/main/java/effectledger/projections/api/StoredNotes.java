package effectledger.projections.api;

import effectledger.engine.summary.ActorNotes;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.plumbing.store.StoreWriter;
import effectledger.schemas.ActorNote;
import effectledger.schemas.kafka.StoreCodec;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A match's notes in a store. Each is read when it is first needed, and written when the match is saved. */
public final class StoredNotes implements ActorNotes {
    private static final StoreCodec<ActorNote> NOTE = new StoreCodec<>(ActorNote.class);

    private final @Nullable Store store;
    private final StoreKey ofMatch;
    private final Map<String, ActorNote> held = new HashMap<>();
    private final Set<String> unsaved = new LinkedHashSet<>();

    /** With no store to read back from, as in a rebuild, it may be saved only once, when it is done with. */
    public StoredNotes(@Nullable Store store, StoreKey ofMatch) {
        this.store = store;
        this.ofMatch = ofMatch;
    }

    @Override
    public @Nullable ActorNote get(String actor) {
        ActorNote note = held.get(actor);
        if (note == null && store != null && !unsaved.contains(actor)) {
            note = store.get(ofMatch.and(actor)).map(NOTE::decode).orElse(null);
            if (note != null) {
                held.put(actor, note);
            }
        }
        return note;
    }

    @Override
    public void put(String actor, @Nullable ActorNote note) {
        held.compute(actor, (id, earlier) -> note);
        unsaved.add(actor);
    }

    /** Writes what changed, and lets go of the departed, who are seldom asked for. */
    public void save(StoreWriter writer) {
        for (String actor : unsaved) {
            ActorNote note = held.get(actor);
            writer.put(ofMatch.and(actor).bytes(), note == null ? null : NOTE.encode(note));
            if (note != null && note.getDeparted()) {
                held.remove(actor);
            }
        }
        unsaved.clear();
    }

    /** Takes those of a match that has ended out of the store. */
    public void discard() {
        if (store != null) {
            store.scan(ofMatch).forEach(entry -> store.put(entry.key(), null));
        }
    }
}
