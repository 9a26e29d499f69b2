package effectledger.replay.redaction;

import effectledger.engine.Conventions;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Finds the spawns and syncs that tell of one player: those that name them, even if refused, and those that name nobody
 * and are about an actor that is theirs, or turns out to be.
 */
final class OwnCommands {
    private final String player;
    private final SortedMap<Long, Command> found = new TreeMap<>();
    private final Set<String> theirActors = new HashSet<>();
    /** For each living actor that has had no player yet, what was said of it. */
    private final Map<String, Map<Long, Command>> unclaimed = new HashMap<>();

    OwnCommands(String player) {
        this.player = player;
    }

    void follow(Event event) {
        Command command = event.getCommand();
        if (command == null || command.getActor() == null) {
            return;
        }
        String actor = command.getActor();
        if (event.getType() == EventType.ActorSpawned) {
            unclaimed.put(actor, new HashMap<>());
        } else if (event.getType() == EventType.ActorDespawned) {
            unclaimed.remove(actor);
            theirActors.remove(actor);
        }
        if (Conventions.hasPlayer(command)) {
            named(event, command, actor);
        } else if (command.getType() == CommandType.sync || event.getType() == EventType.ActorSpawned) {
            Map<Long, Command> said = theirActors.contains(actor) ? found : unclaimed.get(actor);
            if (said != null && !command.getMeta().isEmpty()) {
                said.put(event.getSeq(), command);
            }
        }
    }

    /** By the {@code seq} of the event that carries each. */
    SortedMap<Long, Command> found() {
        return found;
    }

    private void named(Event event, Command command, String actor) {
        boolean theirs = player.equals(command.getPlayer());
        if (theirs) {
            found.put(event.getSeq(), command);
        }
        if (event.getType() == EventType.Refused) {
            return;
        }
        Map<Long, Command> earlier = unclaimed.remove(actor);
        if (theirs) {
            theirActors.add(actor);
            found.putAll(earlier == null ? Map.of() : earlier);
        } else {
            theirActors.remove(actor);
        }
    }
}
