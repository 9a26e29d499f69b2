package effectledger.formats.rules.declared;

import effectledger.engine.Limits;
import effectledger.engine.Plugins;
import effectledger.formats.source.Place;
import effectledger.schemas.Aggregation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Everything that the rules and their includes name. It is complete before the first reference is resolved. */
public final class Declarations {
    public final DeclaredTags tags = new DeclaredTags();
    public final DeclaredNames curves = new DeclaredNames("curve");
    public final DeclaredNames ranges = new DeclaredNames("SetByCaller key");
    public final DeclaredNames attributes = new DeclaredNames("attribute", Limits.ATTRIBUTES);
    public final DeclaredNames archetypes = new DeclaredNames("archetype");
    public final DeclaredNames executions = new DeclaredNames("execution");
    public final DeclaredNames effects = new DeclaredNames("effect", Limits.EFFECTS);
    public final DeclaredNames abilities = new DeclaredNames("ability");
    public final UndeclaredNames keysRead = new UndeclaredNames();
    public final UndeclaredNames signals = new UndeclaredNames();
    public final UndeclaredNames sets = new UndeclaredNames();
    public final PluginNames calculations;
    public final AttributeRows attributeRows = new AttributeRows(attributes);

    private final List<RulesValue> aggregations = new ArrayList<>();
    private final Map<String, String> gameChanges = new TreeMap<>();

    public Declarations(Plugins plugins) {
        this.calculations = new PluginNames(plugins, attributes);
    }

    /** Takes in one rules file. */
    void add(RulesMap file) {
        addShared(file);
        curves.declareAll(file.get("curves"));
        ranges.declareAll(file.get("setByCaller"));
        attributeRows.declareAll(file.get("attributes"));
        archetypes.declareAll(file.get("archetypes"));
        executions.declareAll(file.get("executions"));
        effects.declareAll(file.get("effects"));
        abilities.declareAll(file.get("abilities"));
    }

    /** Takes in a file of additions, once every other file is in. */
    void amend(RulesMap file) {
        addShared(file);
        curves.amendAll(file.get("curves"), Amendment.WHOLE);
        ranges.amendAll(file.get("setByCaller"), Amendment.BY_KEY);
        attributeRows.amendAll(file.get("attributes"));
        archetypes.amendAll(file.get("archetypes"), Amendment.BY_KEY);
        executions.amendAll(file.get("executions"), Amendment.WHOLE);
        effects.amendAll(file.get("effects"), Amendment.BY_KEY);
        abilities.amendAll(file.get("abilities"), Amendment.BY_KEY);
    }

    private void addShared(RulesMap file) {
        if (file.has("aggregation")) {
            aggregations.add(file.get("aggregation"));
        }
        file.get("tags").list(tags::declare);
        for (String reason : file.get("gameChanges").list(item -> item.name(""))) {
            gameChanges.putIfAbsent(DeclaredNames.fold(reason), reason);
        }
    }

    /** Sorted, since their order means nothing. */
    public List<String> gameChanges() {
        return List.copyOf(gameChanges.values());
    }

    /** The declared spelling of a SetByCaller key that a magnitude or formula reads. */
    public String setByCallerKey(RulesValue key) {
        String name = key.name("");
        DeclaredNames.Declaration range = ranges.find(name);
        return keysRead.resolve(range == null ? name : range.name());
    }

    /** The one choice that all the files make. */
    public Aggregation aggregation(RulesMap top) {
        if (aggregations.isEmpty()) {
            top.whole()
                    .error("aggregation is missing, and has no default because the choices differ silently."
                            + " With \"aggregation: unreal\", what the engine computes, multipliers of 1.5 and 1.5"
                            + " make 2. With \"aggregation: summed\" they add up as they stand, and make 3.");
            return Aggregation.unreal;
        }
        RulesValue first = aggregations.get(0);
        Aggregation chosen = first.choice(Aggregation.unreal);
        for (RulesValue other : aggregations) {
            if (other.choice(chosen) != chosen) {
                other.error("aggregation differs from " + chosen + " at " + first.place() + ". Make them agree.");
            }
        }
        return chosen;
    }

    void checkRoom(String section, int entries, Place newest) {
        if (section.equals("effects")) {
            effects.checkRoom(entries, newest);
        } else if (section.equals("attributes")) {
            attributes.checkRoom(entries, newest);
        }
    }
}
