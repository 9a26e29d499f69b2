package effectledger.engine;

import effectledger.schemas.Flow;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The working of an effect's executed modifiers, or of one of its executions: computed, and about to be written. An
 * effect with both has several, under one {@link #seq}. {@link #influences} and {@link #amountWithout} read the state
 * of that moment, so they can be called only while the observer runs.
 */
public final class Hit {
    /** Something read, named as a formula would spell it. */
    public record Input(String name, float value) {}

    /** A named step; one from a plug-in has no formula. */
    public record Step(String name, @Nullable String formula, float value) {}

    /** A write, with its magnitude scaled for stacks. */
    public record Output(Side to, String attribute, Op op, float magnitude) {}

    /** A lasting effect that the damage depends on, and its caster. */
    public record Influence(
            long instance, String effect, @Nullable String source) {}

    private final long seq;
    private final Execution execution;
    private final Scope scope;
    private final Trace trace;
    private final Plan plan;
    private final Counterfactual counterfactual;

    Hit(long seq, Execution execution, Scope scope, Trace trace, Plan plan, Values values) {
        this.seq = seq;
        this.execution = execution;
        this.scope = scope;
        this.trace = trace;
        this.plan = plan;
        counterfactual = new Counterfactual(execution, scope, trace.draws, values);
    }

    /** The {@code EffectApplied} or {@code PeriodExecuted} that it belongs to: the cause of any {@code Written}. */
    public long seq() {
        return seq;
    }

    /** The effect. */
    public String effect() {
        return scope.effect.name;
    }

    /** The execution's name; null for the effect's own modifiers. */
    public @Nullable String execution() {
        return execution.name();
    }

    /** The spec's source. */
    public @Nullable String source() {
        return scope.spec().getSource();
    }

    /** The actor that the effect is on. */
    public String target() {
        return scope.target.id();
    }

    /** Every input, once, in the order of first reading. */
    public List<Input> inputs() {
        return List.copyOf(trace.inputs);
    }

    /** The named steps, in order. */
    public List<Step> steps() {
        return List.copyOf(trace.steps);
    }

    /** The writes, in order. Those that were left out are not here. */
    public List<Output> outputs() {
        return plan.outputs.stream()
                .map(output -> new Output(output.to(), output.attribute().name, output.op(), output.magnitude()))
                .toList();
    }

    /** The effects whose conditions held. */
    public List<String> followUps() {
        return plan.followUps.stream().map(followUp -> followUp.getEffect()).toList();
    }

    /** The damage: all that it writes to the target's draining meta attributes, before pools and overkill. */
    public double amount() {
        return damage(plan, scope.target);
    }

    /**
     * The damage computed again with the same draws, as if those instances gave no modifiers and no tags and were not
     * there to be counted. What they have already executed or inhibited stays as it is.
     */
    public double amountWithout(Set<Long> instances) {
        return counterfactual.damageWithout(instances);
    }

    /** The instances that change the damage when taken from all the others or added to none, oldest first. */
    public List<Influence> influences() {
        return counterfactual.influences(amount());
    }

    static double damage(Plan plan, Actor target) {
        double damage = 0;
        for (Plan.Output output : plan.outputs) {
            Attribute attribute = output.attribute();
            if (output.to() == Side.target && attribute.flow == Flow.drains && target.has(attribute)) {
                damage += Passing.amount(output);
            }
        }
        return damage;
    }
}
