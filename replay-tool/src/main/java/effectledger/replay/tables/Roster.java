package effectledger.replay.tables;

import effectledger.replay.DamagedFight;
import effectledger.replay.measure.Required;
import effectledger.replay.tables.Row.Life;
import effectledger.replay.tables.Row.Who;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who is who in a match. Effects outlast their sources, so it also knows the departed who were named most lately. */
final class Roster {
    private static final int MOST_DEPARTED = 100_000;

    private final Map<String, Life> living = new LinkedHashMap<>();
    private final Map<String, Who> departed = new LinkedHashMap<>(16, 0.75f, true);
    private long spawns;

    void spawn(Event event) {
        Command spawn = Required.command(event);
        Who who = new Who(spawn.getPlayer(), event.getArchetype());
        living.put(
                event.getActor(),
                new Life(Required.actor(event), who, spawn.getMeta(), event.getSeq(), event.getTMicros(), null));
        spawns++;
    }

    Life despawn(Event event) {
        Life life = living.remove(event.getActor());
        if (life == null) {
            throw new DamagedFight("Event %d despawns an actor that is not there. Run verify on this fight."
                    .formatted(event.getSeq()));
        }
        departed.put(life.actor(), life.who());
        if (departed.size() > MOST_DEPARTED) {
            departed.remove(departed.keySet().iterator().next());
        }
        return life.endedAt(event.getTMicros());
    }

    Who who(@Nullable String actor) {
        Life life = living.get(actor);
        return life != null ? life.who() : departed.getOrDefault(actor, Who.NOBODY);
    }

    Collection<Life> living() {
        return living.values();
    }

    long spawns() {
        return spawns;
    }
}
