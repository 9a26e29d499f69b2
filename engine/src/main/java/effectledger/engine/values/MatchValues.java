package effectledger.engine.values;

import effectledger.engine.Limits;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The attribute values of a match: those of its state, except where a {@link Recalculation} has marked them stale.
 * Those are worked out here, on the side and at most once, when they are first asked for.
 */
public final class MatchValues {
    record Place(FoldedActor actor, Attribute attribute) {}

    /** A stale attribute. NaN stands for a value that has not been worked out yet. */
    private static final class Cell {
        float written;
        float base = Float.NaN;
        float current = Float.NaN;
    }

    public final CompiledRulebook book;
    public final FoldedMatch state;
    public final Heartbeat heartbeat;
    /** Instances to leave out, when a hit is computed again without them. */
    final Set<Long> absentInstances;

    private final Numbering<Place> stalePlaces = new Numbering<>();
    private final List<Cell> cells = new ArrayList<>();
    private final Numbering<DependencyGraph.ModifierNode> remeasured = new Numbering<>();
    private final List<Float> magnitudes = new ArrayList<>();
    private boolean keepsRatios = true;

    public MatchValues(CompiledRulebook book, FoldedMatch state, Set<Long> absentInstances, Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.book = book;
        this.state = state;
        this.absentInstances = absentInstances;
    }

    /** At a spawn no maximum has moved: each is only being set. */
    public void ignoreRatios() {
        keepsRatios = false;
    }

    void markStale(FoldedActor actor, Attribute attribute) {
        stale(actor, attribute);
    }

    void write(FoldedActor actor, Attribute attribute, float base) {
        stale(actor, attribute).written = base;
    }

    /** At most once for each modifier. */
    void setMagnitude(DependencyGraph.ModifierNode node, float magnitude) {
        remeasured.add(node);
        magnitudes.add(magnitude);
    }

    List<Place> stalePlaces() {
        return stalePlaces.values();
    }

    List<DependencyGraph.ModifierNode> remeasured() {
        return remeasured.values();
    }

    float base(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        if (cell == null) {
            return actor.base(attribute);
        }
        if (Float.isNaN(cell.base)) {
            Bounds bounds = bounds(actor, attribute);
            float base = keptRatio(cell.written, actor, attribute, bounds.max());
            cell.base = Arithmetic.held(attribute.clampsBase() ? bounds.clamp(base) : base);
        }
        return cell.base;
    }

    float current(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        if (cell == null) {
            return actor.current(attribute);
        }
        if (Float.isNaN(cell.current)) {
            cell.current = aggregator(actor, attribute, Limits.CHANNELS - 1).published();
        }
        return cell.current;
    }

    public Bounds bounds(FoldedActor actor, Attribute attribute) {
        return new Bounds(
                limit(actor, attribute.min(), Bounds.NONE.min()), limit(actor, attribute.max(), Bounds.NONE.max()));
    }

    /** The value as an effect with those tags reads it; 0 if the actor lacks the attribute. */
    public float read(FoldedActor actor, CompiledRead read, List<String> sourceTags, List<String> targetTags) {
        Attribute attribute = read.attribute();
        if (read.use() == Use.current && read.filter() == null && !attribute.hasConditionalModifiers()) {
            return current(actor, attribute);
        }
        return actor.has(attribute)
                ? aggregator(actor, attribute, read.lastChannel()).read(read, sourceTags, targetTags)
                : 0;
    }

    /** Later channels are left out, since their magnitudes may themselves wait on this value. */
    public Aggregator aggregator(FoldedActor actor, Attribute attribute, int lastChannel) {
        Aggregator ruled = ruledAggregator(actor, attribute, lastChannel);
        boolean given =
                lastChannel == Limits.CHANNELS - 1 && actor.givenCurrents().contains(attribute);
        return given ? ruled.heldAt(actor.current(attribute)) : ruled;
    }

    /** The same, even where the actor's Current is given. */
    public Aggregator ruledAggregator(FoldedActor actor, Attribute attribute, int lastChannel) {
        heartbeat.step();
        List<ModifierTerm> terms = attribute.hasLastingModifiers() ? terms(actor, attribute, lastChannel) : List.of();
        return new Aggregator(book.arithmetic, attribute, base(actor, attribute), bounds(actor, attribute), terms);
    }

    List<String> tags(FoldedActor actor) {
        return absentInstances.isEmpty() ? actor.heldTags() : actor.heldTagsWithout(absentInstances);
    }

    /** Over all the actor's instances of the effect, inhibited or not. */
    int stacks(FoldedActor actor, String effect) {
        long stacks = 0;
        for (FoldedInstance instance : actor.instances) {
            if (!isAbsent(instance) && instance.effect().equalsIgnoreCase(effect)) {
                stacks += instance.stacks();
            }
        }
        return (int) Math.min(stacks, Integer.MAX_VALUE);
    }

    boolean isAbsent(FoldedInstance instance) {
        return !absentInstances.isEmpty() && absentInstances.contains(instance.number());
    }

    private List<ModifierTerm> terms(FoldedActor actor, Attribute attribute, int lastChannel) {
        List<ModifierTerm> terms = new ArrayList<>();
        for (FoldedInstance instance : actor.instances.with(EffectFlags.modifies(attribute), book)) {
            if (instance.inhibited() || isAbsent(instance)) {
                continue;
            }
            for (Modifier modifier : instance.effectIn(book).lasting) {
                if (modifier.attribute.equals(attribute) && modifier.channel <= lastChannel) {
                    float magnitude = magnitude(instance, modifier);
                    if (!Float.isNaN(magnitude)) {
                        terms.add(ModifierTerm.of(instance, modifier, magnitude, book));
                    }
                }
            }
        }
        return terms;
    }

    float magnitude(FoldedInstance instance, Modifier modifier) {
        int fresh = magnitudes.isEmpty()
                ? Numbering.ABSENT
                : remeasured.numberOf(new DependencyGraph.ModifierNode(instance, modifier));
        return fresh == Numbering.ABSENT ? instance.magnitude(modifier.position) : magnitudes.get(fresh);
    }

    private float keptRatio(float base, FoldedActor actor, Attribute attribute, float newMax) {
        Attribute maximum = attribute.max() == null ? null : attribute.max().attribute();
        if (!keepsRatios || !attribute.rule.getKeepRatio() || maximum == null) {
            return base;
        }
        float oldMax = actor.current(maximum);
        return oldMax > 0 && newMax != oldMax ? Arithmetic.held(Arithmetic.held(base * newMax) / oldMax) : base;
    }

    private float limit(FoldedActor actor, Attribute.@Nullable CompiledBound limit, float none) {
        if (limit == null) {
            return none;
        }
        Attribute other = limit.attribute();
        return other == null ? limit.value() : actor.has(other) ? current(actor, other) : none;
    }

    private @Nullable Cell cell(FoldedActor actor, Attribute attribute) {
        int number = cells.isEmpty() ? Numbering.ABSENT : stalePlaces.numberOf(new Place(actor, attribute));
        return number == Numbering.ABSENT ? null : cells.get(number);
    }

    private Cell stale(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        if (cell == null) {
            cell = new Cell();
            cell.written = actor.base(attribute);
            stalePlaces.add(new Place(actor, attribute));
            cells.add(cell);
        }
        return cell;
    }
}
