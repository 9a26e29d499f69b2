package effectledger.engine.values;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.state.ShortLists;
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
    public static final class Outcome {
        private final FoldedActor actor;
        private List<AttributeValue> changes = List.of();
        private List<ModifierValue> magnitudes = List.of();
        private List<Attribute> fallen = List.of();
        private List<Attribute> risen = List.of();

        private Outcome(FoldedActor actor) {
            this.actor = actor;
        }

        public FoldedActor actor() {
            return actor;
        }

        public List<AttributeValue> changes() {
            return changes;
        }

        public List<ModifierValue> magnitudes() {
            return magnitudes;
        }

        public List<Attribute> fallen() {
            return fallen;
        }

        public List<Attribute> risen() {
            return risen;
        }
    }

    private static final Comparator<MatchValues.Cell> AS_DECLARED =
            (one, other) -> Integer.compare(one.attribute.position, other.attribute.position);

    public final MatchValues values;
    private final List<DependencyGraph.Node> seeds = new ArrayList<>();
    private final DependencyGraph graph;
    private final List<MatchValues.Cell> asDeclared = new ArrayList<>();
    private final Numbering affectedActors = new Numbering();
    private final List<Outcome> outcomes = new ArrayList<>();

    public Recalculation(CompiledRulebook book, FoldedMatch state, Set<Long> absentInstances, Heartbeat heartbeat) {
        values = new MatchValues(book, state, absentInstances, heartbeat);
        graph = new DependencyGraph(values, null);
    }

    /** Makes it as new. The lists in its outcomes are left as they are, since events hold them. */
    public void clear() {
        values.clear();
        graph.clear();
        seeds.clear();
        asDeclared.clear();
        affectedActors.clear();
        outcomes.clear();
    }

    public void write(FoldedActor actor, Attribute attribute, float base) {
        values.write(actor, attribute, base);
        if (!attribute.isLeaf()) {
            seeds.add(new DependencyGraph.AttributeNode(actor, attribute, CompiledRead.BASE));
        }
    }

    /** The instance's modifiers began or ceased to count, or count differently. */
    public void countsDifferently(FoldedInstance instance) {
        List<Modifier> lasting = instance.effectIn(values.book).lasting;
        for (int i = 0; i < lasting.size(); i++) {
            Modifier modifier = lasting.get(i);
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
        List<FoldedInstance> moving = actor.instances.with(EffectFlags.MOVES_WITH_SITUATION, values.book);
        for (int i = 0; i < moving.size(); i++) {
            remeasure(moving.get(i), modifier -> modifier.movesWithSituation);
        }
    }

    public void run() {
        List<DependencyGraph.Node> affected = graph.from(seeds);
        for (int i = 0; i < affected.size(); i++) {
            if (affected.get(i) instanceof DependencyGraph.AttributeNode attributeNode) {
                values.markStale(attributeNode.actor(), attributeNode.attribute());
            }
        }
        for (int i = 0; i < affected.size(); i++) {
            DependencyGraph.Node node = affected.get(i);
            if (node instanceof DependencyGraph.ModifierNode modifierNode) {
                ApplicationScope scope = ApplicationScope.of(modifierNode.instance(), values, DrawsAndFindings.SILENT);
                values.setMagnitude(
                        modifierNode.instance(),
                        modifierNode.modifier(),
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
        for (int i = 0; i < values.cells.size(); i++) {
            asDeclared.add(values.cells.get(i));
        }
        asDeclared.sort(AS_DECLARED);
        for (int i = 0; i < asDeclared.size(); i++) {
            compare(asDeclared.get(i));
        }
        for (int i = 0; i < values.remeasured.size(); i++) {
            compare(values.remeasured.get(i));
        }
        return outcomes;
    }

    private void compare(MatchValues.Cell cell) {
        FoldedActor actor = cell.actor;
        Attribute attribute = cell.attribute;
        float base = values.base(cell);
        float current = values.current(cell);
        if (base != actor.base(attribute) || current != actor.current(attribute)) {
            Outcome outcome = outcome(actor);
            outcome.changes = ShortLists.plus(outcome.changes, new AttributeValue(attribute.name, base, current));
        }
        if (fell(actor, attribute, current)) {
            Outcome outcome = outcome(actor);
            outcome.fallen = ShortLists.plus(outcome.fallen, attribute);
        }
        if (rose(actor, attribute, current)) {
            Outcome outcome = outcome(actor);
            outcome.risen = ShortLists.plus(outcome.risen, attribute);
        }
    }

    private void compare(MatchValues.Remeasured fresh) {
        FoldedInstance instance = fresh.instance();
        int position = fresh.modifier().position;
        float magnitude = fresh.magnitude();
        if (Float.compare(magnitude, instance.magnitude(position)) != 0) {
            Outcome outcome = outcome(instance.owner);
            outcome.magnitudes = ShortLists.plus(
                    outcome.magnitudes,
                    new ModifierValue(instance.number(), position, Float.isNaN(magnitude) ? null : magnitude));
        }
    }

    /** Each Current is compared with the minimum of its own moment. */
    private boolean fell(FoldedActor actor, Attribute attribute, float current) {
        Attribute.CompiledBound min = attribute.min();
        if (min == null || current > values.min(actor, attribute)) {
            return false;
        }
        float oldMin = min.attribute() == null ? min.value() : actor.current(min.attribute());
        return actor.current(attribute) > oldMin;
    }

    private boolean rose(FoldedActor actor, Attribute attribute, float current) {
        Attribute.CompiledBound max = attribute.max();
        if (max == null || attribute.rule.getOnMax().isEmpty() || current < values.max(actor, attribute)) {
            return false;
        }
        float oldMax = max.attribute() == null ? max.value() : actor.current(max.attribute());
        return actor.current(attribute) < oldMax;
    }

    private void remeasure(FoldedInstance instance, Predicate<Modifier> moved) {
        List<Modifier> lasting = instance.effectIn(values.book).lasting;
        for (int i = 0; i < lasting.size(); i++) {
            Modifier modifier = lasting.get(i);
            if (moved.test(modifier) && DependencyGraph.follows(instance, modifier)) {
                seeds.add(new DependencyGraph.ModifierNode(instance, modifier));
            }
        }
    }

    private Outcome outcome(FoldedActor actor) {
        if (affectedActors.add(actor, 0)) {
            outcomes.add(new Outcome(actor));
        }
        return outcomes.get(affectedActors.numberOf(actor, 0));
    }
}
