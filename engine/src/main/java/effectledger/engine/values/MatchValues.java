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
import effectledger.engine.state.InstanceList;
import effectledger.schemas.Capture;
import effectledger.schemas.CapturedModifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The attribute values of a match: those of its state, except where a {@link Recalculation} has marked them stale.
 * Those are worked out here, on the side and at most once, when they are first asked for.
 */
public final class MatchValues {

    /** A stale attribute. NaN stands for a value that has not been worked out yet. */
    static final class Cell {
        final FoldedActor actor;
        final Attribute attribute;
        private float written;
        private float base = Float.NaN;
        private float current = Float.NaN;

        private Cell(FoldedActor actor, Attribute attribute) {
            this.actor = actor;
            this.attribute = attribute;
            written = actor.base(attribute);
        }
    }

    /** A live modifier's magnitude, computed again. */
    record Remeasured(FoldedInstance instance, Modifier modifier, float magnitude) {}

    private interface TermSink {
        void accept(FoldedInstance instance, Modifier modifier, float unscaled);
    }

    public final CompiledRulebook book;
    public final FoldedMatch state;
    public final Heartbeat heartbeat;
    /** Instances to leave out, when a hit is computed again without them. */
    final Set<Long> absentInstances;

    final List<Cell> cells = new ArrayList<>();
    final List<Remeasured> remeasured = new ArrayList<>();

    private final Numbering cellNumbers = new Numbering();
    private final Numbering remeasuredNumbers = new Numbering();
    private final ChannelTotals totals;
    private final TermSink intoTotals;
    private boolean keepsRatios = true;

    public MatchValues(CompiledRulebook book, FoldedMatch state, Set<Long> absentInstances, Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.book = book;
        this.state = state;
        this.absentInstances = absentInstances;
        totals = new ChannelTotals(book.arithmetic);
        intoTotals = (instance, modifier, unscaled) ->
                totals.take(modifier.op, ModifierTerm.scaled(instance, modifier, unscaled, book));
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
    void setMagnitude(FoldedInstance instance, Modifier modifier, float magnitude) {
        remeasuredNumbers.add(instance, modifier.position);
        remeasured.add(new Remeasured(instance, modifier, magnitude));
    }

    /** Makes them those of the state again. */
    void clear() {
        cells.clear();
        cellNumbers.clear();
        remeasured.clear();
        remeasuredNumbers.clear();
        keepsRatios = true;
    }

    public float base(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        return cell == null ? actor.base(attribute) : base(cell);
    }

    float base(Cell cell) {
        if (Float.isNaN(cell.base)) {
            float min = min(cell.actor, cell.attribute);
            float max = max(cell.actor, cell.attribute);
            float base = keptRatio(cell.written, cell.actor, cell.attribute, max);
            cell.base = Arithmetic.held(cell.attribute.clampsBase() ? Bounds.clamp(base, min, max) : base);
        }
        return cell.base;
    }

    public float current(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        return cell == null ? actor.current(attribute) : current(cell);
    }

    float current(Cell cell) {
        if (Float.isNaN(cell.current)) {
            cell.current = cell.actor.isGiven(cell.attribute)
                    ? aggregator(cell.actor, cell.attribute, Limits.CHANNELS - 1)
                            .published()
                    : ruledCurrent(cell.actor, cell.attribute);
        }
        return cell.current;
    }

    /** What {@link #ruledAggregator} publishes. Every write asks for it, and most attributes need no terms for that. */
    public float ruledCurrent(FoldedActor actor, Attribute attribute) {
        if (!attribute.isPlainlySummed()) {
            return ruledAggregator(actor, attribute, Limits.CHANNELS - 1).published();
        }
        heartbeat.step();
        float base = base(actor, attribute);
        totals.clear();
        if (attribute.hasLastingModifiers()) {
            forEachTerm(actor, attribute, Limits.CHANNELS - 1, intoTotals);
        }
        float value = totals.runOn(base);
        return Aggregator.clamped(value, attribute, min(actor, attribute), max(actor, attribute));
    }

    /** Likewise what a capture of a {@linkplain Attribute#isPlainlySummed plainly summed} attribute publishes. */
    float published(Capture capture, Attribute attribute) {
        totals.clear();
        List<CapturedModifier> modifiers = capture.getModifiers();
        for (int i = 0; i < modifiers.size(); i++) {
            CapturedModifier captured = modifiers.get(i);
            if (absentInstances.isEmpty() || !absentInstances.contains(captured.getInstance())) {
                totals.take(
                        book.effects.get(captured.getEffect()).lasting.get(captured.getPosition()).op,
                        captured.getMagnitude());
            }
        }
        Bounds bounds = Bounds.of(capture);
        return Aggregator.clamped(totals.runOn(capture.getBase()), attribute, bounds.min(), bounds.max());
    }

    /** Its lower bound, which is infinite if it has none. */
    public float min(FoldedActor actor, Attribute attribute) {
        return limit(actor, attribute.min(), Float.NEGATIVE_INFINITY);
    }

    /** Likewise its upper bound. */
    public float max(FoldedActor actor, Attribute attribute) {
        return limit(actor, attribute.max(), Float.POSITIVE_INFINITY);
    }

    public Bounds bounds(FoldedActor actor, Attribute attribute) {
        return attribute.min() == null && attribute.max() == null
                ? Bounds.NONE
                : new Bounds(min(actor, attribute), max(actor, attribute));
    }

    /** The value as an effect with those tags reads it; 0 if the actor lacks the attribute. */
    public float read(FoldedActor actor, CompiledRead read, List<String> sourceTags, List<String> targetTags) {
        Attribute attribute = read.attribute();
        if (read.isPublished()) {
            return current(actor, attribute);
        }
        return actor.has(attribute)
                ? aggregator(actor, attribute, read.lastChannel()).read(read, sourceTags, targetTags)
                : 0;
    }

    /** Later channels are left out, since their magnitudes may themselves wait on this value. */
    public Aggregator aggregator(FoldedActor actor, Attribute attribute, int lastChannel) {
        Aggregator ruled = ruledAggregator(actor, attribute, lastChannel);
        boolean given = lastChannel == Limits.CHANNELS - 1 && actor.isGiven(attribute);
        return given ? ruled.heldAt(actor.current(attribute)) : ruled;
    }

    /** The same, even where the actor's Current is given. */
    public Aggregator ruledAggregator(FoldedActor actor, Attribute attribute, int lastChannel) {
        heartbeat.step();
        List<ModifierTerm> terms = terms(actor, attribute, lastChannel);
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
        if (!attribute.hasLastingModifiers()) {
            return List.of();
        }
        List<ModifierTerm> terms = new ArrayList<>(2);
        forEachTerm(
                actor,
                attribute,
                lastChannel,
                (instance, modifier, magnitude) -> terms.add(ModifierTerm.of(instance, modifier, magnitude, book)));
        return terms;
    }

    private void forEachTerm(FoldedActor actor, Attribute attribute, int lastChannel, TermSink sink) {
        InstanceList instances = actor.instances;
        long flag = EffectFlags.modifies(attribute);
        for (int at = instances.nextWith(flag, 0, book); at >= 0; at = instances.nextWith(flag, at + 1, book)) {
            FoldedInstance instance = instances.get(at);
            if (instance.inhibited() || isAbsent(instance)) {
                continue;
            }
            List<Modifier> lasting = instance.effectIn(book).lasting;
            for (int i = 0; i < lasting.size(); i++) {
                Modifier modifier = lasting.get(i);
                if (modifier.attribute.equals(attribute) && modifier.channel <= lastChannel) {
                    float magnitude = magnitude(instance, modifier);
                    if (!Float.isNaN(magnitude)) {
                        sink.accept(instance, modifier, magnitude);
                    }
                }
            }
        }
    }

    private float magnitude(FoldedInstance instance, Modifier modifier) {
        int fresh = modifier.isLive() ? remeasuredNumbers.numberOf(instance, modifier.position) : Numbering.ABSENT;
        return fresh == Numbering.ABSENT
                ? instance.magnitude(modifier.position)
                : remeasured.get(fresh).magnitude();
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
        int number = cellNumbers.numberOf(actor, attribute.position);
        return number == Numbering.ABSENT ? null : cells.get(number);
    }

    private Cell stale(FoldedActor actor, Attribute attribute) {
        Cell cell = cell(actor, attribute);
        if (cell == null) {
            cell = new Cell(actor, attribute);
            cellNumbers.add(actor, attribute.position);
            cells.add(cell);
        }
        return cell;
    }
}
