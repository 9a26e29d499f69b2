package effectledger.engine.summary;

import effectledger.engine.Conventions;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whose an actor is. Its id may be spawned again for another player, so the answer holds for one place in the match:
 * after the last event that was followed.
 */
public final class Players {
    /** Where the player of each actor is kept. */
    public interface Memory {
        @Nullable
        String get(String actor);

        /** A null player clears the actor. */
        void put(String actor, @Nullable String player);
    }

    /** In a tally, stands for every erased player, so that their actors still count as players'. No real id is empty. */
    public static final String ERASED = "";

    private final Memory memory;

    public Players(Memory memory) {
        this.memory = memory;
    }

    /** For one pass over a match, from its start. */
    public static Players inMemory() {
        Map<String, String> byActor = new HashMap<>();
        return new Players(new Memory() {
            @Override
            public @Nullable String get(String actor) {
                return byActor.get(actor);
            }

            @Override
            public void put(String actor, @Nullable String player) {
                byActor.compute(actor, (id, earlier) -> player);
            }
        });
    }

    /** The player that a command names, or {@link #ERASED}. */
    public static @Nullable String namedBy(Command command) {
        return Conventions.hasErasedPlayer(command) ? ERASED : command.getPlayer();
    }

    /** Takes the match's next event. Only spawns and syncs matter, so others may be left out. */
    public void follow(Event event) {
        Command spawn = event.getCommand();
        if (Conventions.namesPlayer(event) && event.getActor() != null && spawn != null) {
            memory.put(event.getActor(), spawn.getPlayer());
        }
    }

    /** For a caller that must bound what it remembers of the departed. */
    public void forget(String actor) {
        memory.put(actor, null);
    }

    public @Nullable String of(@Nullable String actor) {
        return actor == null ? null : memory.get(actor);
    }
}
