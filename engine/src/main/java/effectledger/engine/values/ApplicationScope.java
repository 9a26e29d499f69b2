package effectledger.engine.values;

import effectledger.engine.FindingKind;
import effectledger.engine.Hit;
import effectledger.engine.rules.CalculationScope;
import effectledger.engine.rules.CalculationScope.PassedIn;
import effectledger.engine.rules.Calculator;
import effectledger.engine.rules.CompiledCurve;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Application;
import effectledger.schemas.Condition;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a magnitude or formula can see: one application of one effect to one target, at this moment. */
public final class ApplicationScope implements CalculationScope {
    private static final float[] NO_STEPS = {};

    public final Effect effect;
    public final Application application;
    public final FoldedActor target;
    private final int stacks;
    private final MatchValues values;
    private final DrawsAndFindings drawsAndFindings;

    private @Nullable CalculationTrace trace;
    private float[] steps = NO_STEPS;
    private PassedIn passed = PassedIn.NOTHING;
    /** What to raise if the magnitude in hand is not finite; null if its cause has been raised. */
    private @Nullable FindingKind whyLeftOut = FindingKind.NOT_FINITE;

    public ApplicationScope(
            Effect effect,
            Application application,
            FoldedActor target,
            int stacks,
            MatchValues values,
            DrawsAndFindings drawsAndFindings) {
        this.effect = effect;
        this.application = application;
        this.target = target;
        this.stacks = stacks;
        this.values = values;
        this.drawsAndFindings = drawsAndFindings;
    }

    public static ApplicationScope of(FoldedInstance instance, MatchValues values, DrawsAndFindings drawsAndFindings) {
        Effect effect = instance.effectIn(values.book);
        return new ApplicationScope(
                effect, instance.application(), instance.owner, instance.stacks(), values, drawsAndFindings);
    }

    /** The same application, seen through other values or with its draws and findings sent elsewhere. */
    public ApplicationScope with(MatchValues otherValues, DrawsAndFindings others) {
        return new ApplicationScope(effect, application, target, stacks, otherValues, others);
    }

    /** Forgets what the last calculation left, as a copy would. */
    public ApplicationScope afresh() {
        steps = NO_STEPS;
        passed = PassedIn.NOTHING;
        whyLeftOut = FindingKind.NOT_FINITE;
        return this;
    }

    public void traceInto(CalculationTrace trace) {
        this.trace = trace;
    }

    public Spec spec() {
        return application.getSpec();
    }

    /** The magnitude; or NaN, with a finding, if it must be left out. */
    public float measure(Calculator magnitude, String what) {
        return finite(magnitude.in(this), what);
    }

    @Override
    public float finite(float magnitude, String what) {
        values.heartbeat.step();
        FindingKind why = whyLeftOut;
        whyLeftOut = FindingKind.NOT_FINITE;
        if (Float.isFinite(magnitude)) {
            return magnitude + 0f;
        }
        if (why != null) {
            drawsAndFindings.find(this, why, what);
        }
        return Float.NaN;
    }

    @Override
    public void pluginReturned() {
        values.heartbeat.beat();
    }

    @Override
    public float pluginFailed(String detail) {
        drawsAndFindings.find(this, FindingKind.PLUGIN_FAILED, detail);
        whyLeftOut = null;
        return Float.NaN;
    }

    @Override
    public float leftToGame() {
        whyLeftOut = FindingKind.NEEDS_GAME;
        return Float.NaN;
    }

    @Override
    public boolean executes(Modifier modifier) {
        return target.has(modifier.attribute) && meets(modifier.when);
    }

    @Override
    public boolean meets(@Nullable Condition when) {
        return when == null || Tags.meet(when, sourceTags(), targetTags());
    }

    @Override
    public void pass(PassedIn inputs) {
        passed = inputs;
    }

    @Override
    public float scaledForStacks(Op op, float magnitude) {
        return values.book.arithmetic.stacked(op, magnitude + 0f, effect.scaling(stacks));
    }

    @Override
    public float level() {
        return seen("level", null, spec().getLevel());
    }

    @Override
    public int stacks() {
        seen("stacks", null, stacks);
        return stacks;
    }

    @Override
    public boolean isSelf() {
        return seen("isSelf", null, target.id().equals(spec().getSource()) ? 1 : 0) == 1;
    }

    @Override
    public float setByCaller(String key) {
        Float sent = sent(key);
        if (sent == null) {
            drawsAndFindings.find(this, FindingKind.MISSING_SET_BY_CALLER, key);
        }
        return seen("setByCaller('%s')", key, sent == null ? 0 : sent);
    }

    @Override
    public float setByCaller(String key, float fallback) {
        return setByCaller(key, scope -> fallback);
    }

    @Override
    public float setByCaller(String key, Calculator fallback) {
        Float sent = sent(key);
        return seen("setByCaller('%s')", key, sent != null ? sent : fallback.in(this));
    }

    @Override
    public float curve(CompiledCurve curve, float x) {
        return seen("curve('%s')", curve.name, curve.at(x));
    }

    @Override
    public boolean hasTag(Side side, String tag) {
        boolean has = Tags.has(side == Side.source ? sourceTags() : targetTags(), tag);
        return seen(side == Side.source ? "hasTag(source, '%s')" : "hasTag(target, '%s')", tag, has ? 1 : 0) == 1;
    }

    @Override
    public int countEffects(String tag) {
        int count = 0;
        for (FoldedInstance instance : target.instances) {
            if (!values.isAbsent(instance) && instance.effectIn(values.book).hasOwnTag(instance.spec(), tag)) {
                count++;
            }
        }
        seen("countEffects(target, '%s')", tag, count);
        return count;
    }

    @Override
    public int stacksOf(Side side, String counted) {
        FoldedActor actor = side == Side.target ? target : source();
        int count = actor == null ? 0 : values.stacks(actor, counted);
        seen(side == Side.source ? "stacksOf(source, '%s')" : "stacksOf(target, '%s')", counted, count);
        return count;
    }

    @Override
    public boolean passedIn(String tag) {
        return seen("passedIn('%s')", tag, Tags.has(passed.tags(), tag) ? 1 : 0) == 1;
    }

    @Override
    public float variable(String tag) {
        return seen("variable('%s')", tag, AttributeReads.variable(tag, values, passed));
    }

    @Override
    public float random() {
        float draw = drawsAndFindings.draw(this);
        if (trace != null) {
            trace.drew(draw);
        }
        return draw;
    }

    @Override
    public float read(CompiledRead read) {
        float value = AttributeReads.read(read, this, values, passed);
        return trace == null ? value : seen("%s", read.spelling(), value);
    }

    List<String> sourceTags() {
        List<String> captured = spec().getSourceTags();
        FoldedActor source = values.absentInstances.isEmpty() ? null : source();
        if (source == null) {
            return captured;
        }
        List<String> kept = Tags.union(values.tags(source), Tags.union(effect.tags, spec().getContextTags()));
        return captured.stream()
                .filter(tag -> kept.contains(tag) || !source.heldTags().contains(tag))
                .toList();
    }

    List<String> targetTags() {
        return values.tags(target);
    }

    /** The actor that has the source's id now, if any. */
    public @Nullable FoldedActor source() {
        String id = spec().getSource();
        return id == null ? null : values.state.actor(id);
    }

    @Override
    public void makeRoomForSteps(int count) {
        steps = count == 0 ? NO_STEPS : new float[count];
    }

    @Override
    public float step(int position) {
        return steps[position];
    }

    @Override
    public void setStep(int position, String name, String formula, float value) {
        steps[position] = value;
        noteStep(name, formula, value);
    }

    @Override
    public void noteStep(String name, @Nullable String formula, float value) {
        if (trace != null) {
            trace.steps.add(new Hit.Step(name, formula, value));
        }
    }

    private @Nullable Float sent(String key) {
        Map<String, Float> sent = spec().getSetByCaller();
        Float value = sent.get(key);
        if (value == null) {
            // At most one key fits, so the order of the search cannot show.
            for (Map.Entry<String, Float> entry : sent.entrySet()) {
                if (entry.getKey().equalsIgnoreCase(key)) {
                    return entry.getValue();
                }
            }
        }
        return value;
    }

    /** The name is put together only if someone is watching. */
    private float seen(String pattern, @Nullable String argument, float value) {
        values.heartbeat.step();
        if (trace != null) {
            trace.inputs.add(new Hit.Input(argument == null ? pattern : pattern.formatted(argument), value));
        }
        return value;
    }
}
