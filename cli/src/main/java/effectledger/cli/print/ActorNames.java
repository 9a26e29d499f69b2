package effectledger.cli.print;

import effectledger.cli.terminal.Failure;
import effectledger.engine.Conventions;
import effectledger.formats.source.Wording;
import effectledger.replay.DisplayNames;
import effectledger.replay.answers.State;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to call actors: the {@code name} in their spawn's {@code meta}, or else their id. Once a name is known to be
 * shared, or to be another actor's id, it is shown with the id beside it.
 */
public final class ActorNames {
    // A long match spawns without end. Past this many, ids will do.
    private static final int MOST_KEPT = 100_000;
    private static final int CHOICES_SHOWN = 5;

    private final boolean idsOnly;
    private final Map<String, String> nameById = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    private final Set<String> shared = new HashSet<>();

    /** @param idsOnly whether to show ids even where there is a name */
    public ActorNames(boolean idsOnly) {
        this.idsOnly = idsOnly;
    }

    /** Takes the names of a state's actors. */
    public ActorNames learnState(State state) {
        state.actors().forEach((id, actor) -> learn(id, actor.meta().get(Conventions.NAME_KEY)));
        return this;
    }

    /** Takes the name of the actor that an event spawns, if it spawns one. */
    void learnEvent(Event event) {
        Command spawn = event.getCommand();
        if (event.getType() == EventType.ActorSpawned && spawn != null) {
            learn(Cells.text(event.getActor()), spawn.getMeta().get(Conventions.NAME_KEY));
        }
    }

    void learn(String id, @Nullable String name) {
        String called = name == null || DisplayNames.isBlank(name) ? id : name;
        if (nameById.size() < MOST_KEPT && nameById.putIfAbsent(id, called) == null && !seen.add(called)) {
            shared.add(called);
        }
    }

    /** The id of the actor that a user means by an id or a name. Text that is neither is taken for an id. */
    public String idOf(String typed) {
        if (nameById.containsKey(typed) || !seen.contains(typed)) {
            return typed;
        }
        List<String> ids = nameById.keySet().stream()
                .filter(id -> typed.equals(nameById.get(id)))
                .sorted()
                .toList();
        if (ids.size() > 1) {
            throw Failure.badInput(ids.size() + " actors are called " + Wording.quote(typed) + ". Give an id, such as "
                    + Wording.either(ids.subList(0, Math.min(ids.size(), CHOICES_SHOWN))) + ".");
        }
        return ids.get(0);
    }

    /** Empty for no actor. */
    String of(@Nullable String id) {
        if (id == null) {
            return "";
        }
        String name = shown(id);
        return shared.contains(name) || nameById.containsKey(name) ? withId(id) : name;
    }

    /** {@code Cinder (mage)}: for a heading, where there is room for both. */
    String withId(@Nullable String id) {
        return id == null ? "" : shown(id).equals(id) ? id : shown(id) + " (" + id + ")";
    }

    private String shown(String id) {
        return idsOnly ? id : nameById.getOrDefault(id, id);
    }
}
