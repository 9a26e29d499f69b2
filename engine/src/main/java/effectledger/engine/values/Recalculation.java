package effectledger.engine.values;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.ModifierValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The second step of settling: live magnitudes, bounds and Currents, recomputed in dependency order. It works on the
 * side and leaves the state alone, so nothing sees a half-updated value.
 */
public final class Recalculation {
    /** What changed on one actor, and which of its attributes thereby fell to their minimum or rose to an {@code onMax}. */
    public record Outcome(
            FoldedActor actor,
            List<AttributeValue> changes,
            List<ModifierValue> magnitudes,
            List<Attribute> fallen,
            List<Attribute> risen) {}

    private static final Comparator<MatchValues.Place> AS_DECLARED =
            Comparator.comparingInt(place -> place.attribute().position);

    public final MatchValues values;
    private final List<DependencyGraph.Node> seeds = new ArrayList<>();
    private final Numbering<FoldedActor> affectedActors = new Numbering<>();
    private final List<Outcome> outcomes = new ArrayList<>();

    public Recalculation(CompiledRulebook book, FoldedMatch state, Set<Long> absentInstances, Heartbeat heartbeat) {
        values = new MatchValues(book, state, absentInstances, heartbeat);
    }

    public void write(FoldedActor actor, Attribute attribute, float base) {
        values.write(actor, attribute, base);
        seeds.add(new DependencyGraph.AttributeNode(actor, attribute, CompiledRead.BASE));
    }

    /** The instance's modifiers began or ceased to count, or count differently. */
    public void countsDifferently(FoldedInstance instance) {
        for (Modifier modifier : instance.effectIn(values.book).lasting) {
            if (instance.owner.has(modifier.attribute)) {
                seeds.add(DependencyGraph.attributeNodeOf(instance, modifier));
            }
        }
    }

    /** The instance's magnitudes were computed before it changed anything, and may have moved since. */
    public void justApplied(FoldedInstance instance) {
        remeasure(instance, modifier -> true);
    }

    /** The actor's tags, instances or stacks changed. */
    public void situationChanged(FoldedActor actor) {
        for (FoldedInstance instance : actor.instances.with(EffectFlags.MOVES_WITH_SITUATION, values.book)) {
            remeasure(instance, modifier -> modifier.movesWithSituation);
        }
    }

    public void run() {
        List<DependencyGraph.Node> affected = new DependencyGraph(values, null).from(seeds);
        for (DependencyGraph.Node node : affected) {
            if (node instanceof DependencyGraph.AttributeNode attributeNode) {
                values.markStale(attributeNode.actor(), attributeNode.attribute());
            }
        }
        for (DependencyGraph.Node node : affected) {
            if (node instanceof DependencyGraph.ModifierNode modifierNode) {
                ApplicationScope scope = ApplicationScope.of(modifierNode.instance(), values, DrawsAndFindings.SILENT);
                values.setMagnitude(
                        modifierNode,
                        scope.measure(modifierNode.modifier().magnitude, modifierNode.modifier().attribute.name));
            } else if (node instanceof DependencyGraph.AttributeNode attributeNode
                    && attributeNode.channel() == CompiledRead.BASE) {
                // Asked for in order, a Base finds its bounds ready. Left for later, it recurses down their chain.
                values.base(attributeNode.actor(), attributeNode.attribute());
            }
        }
    }

    /** The differences from the state: always one for {@code first}, then one for each other actor affected. */
    public List<Outcome> outcomes(FoldedActor first) {
        outcome(first);
        List<MatchValues.Place> places = values.stalePlaces();
        if (places.size() > 1) {
            places = new ArrayList<>(places);
            places.sort(AS_DECLARED);
        }
        for (MatchValues.Place place : places) {
            FoldedActor actor = place.actor();
            Attribute attribute = place.attribute();
            float base = values.base(actor, attribute);
            float current = values.current(actor, attribute);
            if (base != actor.base(attribute) || current != actor.current(attribute)) {
                outcome(actor).changes().add(new AttributeValue(attribute.name, base, current));
            }
            if (fell(actor, attribute, current)) {
                outcome(actor).fallen().add(attribute);
            }
            if (rose(actor, attribute, current)) {
                outcome(actor).risen().add(attribute);
            }
        }
        for (DependencyGraph.ModifierNode modifierNode : values.remeasured()) {
            FoldedInstance instance = modifierNode.instance();
            int position = modifierNode.modifier().position;
            float magnitude = values.magnitude(instance, modifierNode.modifier());
            if (Float.compare(magnitude, instance.magnitude(position)) != 0) {
                outcome(instance.owner)
                        .magnitudes()
                        .add(new ModifierValue(instance.number(), position, Float.isNaN(magnitude) ? null : magnitude));
            }
        }
        return outcomes;
    }

    /** Each Current is compared with the minimum of its own moment. */
    private boolean fell(FoldedActor actor, Attribute attribute, float current) {
        Attribute.CompiledBound min = attribute.min();
        if (min == null || current > values.bounds(actor, attribute).min()) {
            return false;
        }
        float oldMin = min.attribute() == null ? min.value() : actor.current(min.attribute());
        return actor.current(attribute) > oldMin;
    }

    private boolean rose(FoldedActor actor, Attribute attribute, float current) {
        Attribute.CompiledBound max = attribute.max();
        if (max == null
                || attribute.rule.getOnMax().isEmpty()
                || current < values.bounds(actor, attribute).max()) {
            return false;
        }
        float oldMax = max.attribute() == null ? max.value() : actor.current(max.attribute());
        return actor.current(attribute) < oldMax;
    }

    private void remeasure(FoldedInstance instance, Predicate<Modifier> moved) {
        for (Modifier modifier : instance.effectIn(values.book).lasting) {
            if (moved.test(modifier) && DependencyGraph.follows(instance, modifier)) {
                seeds.add(new DependencyGraph.ModifierNode(instance, modifier));
            }
        }
    }

    private Outcome outcome(FoldedActor actor) {
        if (affectedActors.add(actor)) {
            outcomes.add(
                    new Outcome(actor, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        }
        return outcomes.get(affectedActors.numberOf(actor));
    }
}
