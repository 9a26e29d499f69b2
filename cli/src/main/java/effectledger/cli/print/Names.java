package effectledger.cli.print;

import java.util.HashMap;
import java.util.Map;

/**
 * What to call actors: the {@code name} in their spawn's {@code meta}, or else their id. A name never stands for two
 * actors: whoever comes second with it is shown with its id too.
 */
public final class Names {
    // A long match spawns without end. Past this many, ids will do.
    private static final int MOST_KEPT = 100_000;

    private final boolean idsOnly;
    private final Map<String, String> labelById = new HashMap<>();
    private final Map<String, String> idByLabel = new HashMap<>();

    /** @param idsOnly whether to show ids even where there is a name */
    public Names(boolean idsOnly) {
        this.idsOnly = idsOnly;
    }

    /** Takes the names of a state's actors. */
    public Names learnState(Doc state) {
        state.map("actors").keySet().forEach(id -> idByLabel.put(id, id));
        state.map("actors").forEach((id, actor) -> learn(id, actor.get("meta").text("name")));
        return this;
    }

    /** Takes the name of the actor that an event spawns, if it spawns one. */
    void learnEvent(Doc event) {
        if (event.text("type").equals("ActorSpawned")) {
            learn(event.text("actor"), event.get("command").get("meta").text("name"));
        }
    }

    void learn(String id, String name) {
        if (labelById.containsKey(id) || labelById.size() >= MOST_KEPT) {
            return;
        }
        String label = idsOnly || name.isBlank() ? id : name;
        if (!label.equals(id) && !idByLabel.getOrDefault(label, id).equals(id)) {
            label = name + " (" + id + ")";
        }
        labelById.put(id, label);
        idByLabel.putIfAbsent(label, id);
    }

    /** The id of the actor that a user means by an id or by a name as it is shown. */
    public String idOf(String typed) {
        return labelById.containsKey(typed) ? typed : idByLabel.getOrDefault(typed, typed);
    }

    String of(String id) {
        return labelById.getOrDefault(id, id);
    }

    /** The actor in a field; empty if there is none. */
    String in(Doc doc, String field) {
        return of(doc.text(field));
    }

    /** {@code Ayla (mage)}: for a heading, where there is room for both. */
    String withId(String id) {
        String label = of(id);
        return label.equals(id) || label.endsWith("(" + id + ")") ? label : label + " (" + id + ")";
    }
}
