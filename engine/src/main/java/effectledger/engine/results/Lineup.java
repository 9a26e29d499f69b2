package effectledger.engine.results;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.engine.summary.Players;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who plays each of a match's actors, as of the last event followed. It remembers the departed, as their effects do. */
final class Lineup {
    private static final int LONGEST_CHAIN = 16;

    private record Role(@Nullable String player, @Nullable String owner) {}

    private final Map<String, Role> roles = new HashMap<>();

    /** Takes an event that {@linkplain Conventions#identifies identifies} its actor. */
    void identify(Event event) {
        Command command = requireNonNull(event.getCommand());
        String owner = command.getMeta().get(Conventions.OWNER_KEY);
        roles.compute(requireNonNull(event.getActor()), (actor, before) -> {
            Role kept = before == null || event.getType() == EventType.ActorSpawned ? new Role(null, null) : before;
            Role role = new Role(
                    Conventions.hasPlayer(command) ? Players.namedBy(command) : kept.player(),
                    owner == null ? kept.owner() : owner.isBlank() ? null : owner);
            return role.player() == null && role.owner() == null ? null : role;
        });
    }

    /** The player id that the game gave an actor, be it a pet or not. */
    @Nullable
    String named(@Nullable String actor) {
        Role role = roles.get(actor);
        return role == null ? null : role.player();
    }

    /** The player whose own actor it is, which a pet is not. */
    @Nullable
    String playing(@Nullable String actor) {
        Role role = roles.get(actor);
        return role == null || role.owner() != null ? null : role.player();
    }

    /** The player for whom an actor's deeds count: the last in its chain of owners that has one. */
    @Nullable
    String credited(@Nullable String actor) {
        String player = null;
        Role role = roles.get(actor);
        for (int step = 0; role != null && step < LONGEST_CHAIN; step++) {
            player = role.player() == null ? player : role.player();
            role = roles.get(role.owner());
        }
        return player;
    }
}
