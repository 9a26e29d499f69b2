package effectledger.engine;

import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What history, reports and tables read into events, though it means nothing to the rules. */
public final class Conventions {
    public static final String DEATH_SIGNAL = "Event.Death";

    /** Ends the detail of a finding whose claim lies between two that the rules allow, and so has no direction. */
    public static final String BETWEEN = "between";

    public static final String NAME_KEY = "name";
    /** In the {@code meta} of a spawn or a start. */
    public static final String TEAM_KEY = "team";
    /** In a start's {@code meta}: where it is played. */
    public static final String MAP_KEY = "map";
    /** In a spawn's {@code meta}: the id of the actor whose pet it is. */
    public static final String OWNER_KEY = "owner";
    /** In the {@code meta} of a start or an end: how the fight came out, such as {@code won} or {@code lost}. */
    public static final String OUTCOME_KEY = "outcome";
    /** In the {@code meta} of a hit: its overkill or overheal, from a sender that knows the health better. */
    public static final String EXCESS_KEY = "excess";

    private Conventions() {}

    public static boolean isDeath(Event event) {
        return event.getType() == EventType.Signal
                && event.getCue() == null
                && DEATH_SIGNAL.equalsIgnoreCase(event.getSignal());
    }

    /** Whether the event is an instant effect, or a tick of a periodic one. */
    public static boolean isExecution(Event event) {
        return event.getType() == EventType.PeriodExecuted
                || (event.getType() == EventType.EffectApplied && event.getInstance() == null);
    }

    /** Whether the event's command says whose its actor is: a spawn, or a {@code sync} that names a player later. */
    public static boolean namesPlayer(Event event) {
        Command command = event.getCommand();
        return event.getType() == EventType.ActorSpawned
                || (event.getType() == EventType.Written && command != null && hasPlayer(command));
    }

    /** Whether the command names a player, or did until they were erased. */
    public static boolean hasPlayer(Command command) {
        return command.getPlayer() != null || hasErasedPlayer(command);
    }

    public static boolean hasErasedPlayer(Command command) {
        return command.getCommitment() != null && command.getCommitment().getPlayer();
    }

    /** Whether the event's command says who its actor is: a spawn does, and a sync may add to that. */
    public static boolean identifies(Event event) {
        Command command = event.getCommand();
        return command != null
                && event.getActor() != null
                && (event.getType() == EventType.ActorSpawned
                        || (event.getType() == EventType.Written && command.getType() == CommandType.sync));
    }

    /** A match's title: the {@code name} in the {@code meta} of its start, or else the {@code title}. */
    public static @Nullable String title(Map<String, String> startMeta) {
        return startMeta.getOrDefault(NAME_KEY, startMeta.get("title"));
    }

    /** The name in the {@code meta} of an actor's spawn, or else its id. */
    public static String displayName(String actor, Map<String, String> spawnMeta) {
        String name = spawnMeta.getOrDefault(NAME_KEY, "");
        return name.isBlank() ? actor : name;
    }
}
