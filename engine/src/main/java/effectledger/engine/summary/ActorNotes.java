package effectledger.engine.summary;

import effectledger.schemas.ActorNote;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where {@link Suspects} keeps what it knows of each of a match's actors. */
public interface ActorNotes {
    @Nullable
    ActorNote get(String actor);

    /** A null note clears the actor. */
    void put(String actor, @Nullable ActorNote note);

    static ActorNotes inMemory() {
        Map<String, ActorNote> byActor = new HashMap<>();
        return new ActorNotes() {
            @Override
            public @Nullable ActorNote get(String actor) {
                return byActor.get(actor);
            }

            @Override
            public void put(String actor, @Nullable ActorNote note) {
                byActor.compute(actor, (id, earlier) -> note);
            }
        };
    }
}
