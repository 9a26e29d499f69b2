package effectledger.formats.rules;

import effectledger.engine.Limits;
import effectledger.engine.Plugins;
import effectledger.formats.source.Place;
import effectledger.schemas.Aggregation;
import java.util.ArrayList;
import java.util.List;

/** Everything that the rules and their includes name. It is complete before the first reference is resolved. */
final class Declarations {
    final Tags tags = new Tags();
    final Names curves = new Names("curve");
    final Names ranges = new Names("SetByCaller key");
    final Names attributes = new Names("attribute", Limits.ATTRIBUTES);
    final Names archetypes = new Names("archetype");
    final Names executions = new Names("execution");
    final Names effects = new Names("effect", Limits.EFFECTS);
    final Names abilities = new Names("ability");
    final Labels keysRead = new Labels();
    final Labels signals = new Labels();
    final Labels sets = new Labels();
    final Calculations calculations;
    final AttributeRows attributeRows = new AttributeRows(attributes);

    private final List<Value> aggregations = new ArrayList<>();

    Declarations(Plugins plugins) {
        this.calculations = new Calculations(plugins, attributes);
    }

    /** Takes in one rules file. */
    void add(Fields file) {
        if (file.has("aggregation")) {
            aggregations.add(file.get("aggregation"));
        }
        file.get("tags").list(tags::declare);
        curves.declareAll(file.get("curves"));
        ranges.declareAll(file.get("setByCaller"));
        attributeRows.declareAll(file.get("attributes"));
        archetypes.declareAll(file.get("archetypes"));
        executions.declareAll(file.get("executions"));
        effects.declareAll(file.get("effects"));
        abilities.declareAll(file.get("abilities"));
    }

    /** The declared spelling of a SetByCaller key that a magnitude or formula reads. */
    String setByCallerKey(Value key) {
        String name = key.name("");
        Names.Declaration range = ranges.find(name);
        return keysRead.resolve(range == null ? name : range.name());
    }

    /** The one choice that all the files make. */
    Aggregation aggregation(Fields top) {
        if (aggregations.isEmpty()) {
            top.whole()
                    .error("aggregation is missing, and has no default because the choices differ silently."
                            + " With \"aggregation: unreal\", what the engine computes, multipliers of 1.5 and 1.5"
                            + " make 2. With \"aggregation: summed\" they add up as they stand, and make 3.");
            return Aggregation.unreal;
        }
        Value first = aggregations.get(0);
        Aggregation chosen = first.choice(Aggregation.unreal);
        for (Value other : aggregations) {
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
