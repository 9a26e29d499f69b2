package effectledger.engine;

import effectledger.engine.explain.HitWorking;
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

    private final HitWorking working;

    Hit(HitWorking working) {
        this.working = working;
    }

    /** The {@code EffectApplied} or {@code PeriodExecuted} that it belongs to: the cause of any {@code Written}. */
    public long seq() {
        return working.seq;
    }

    /** The effect. */
    public String effect() {
        return working.scope.effect.name;
    }

    /** The execution's name; null for the effect's own modifiers. */
    public @Nullable String execution() {
        return working.execution.name();
    }

    /** The spec's source. */
    public @Nullable String source() {
        return working.scope.spec().getSource();
    }

    /** The actor that the effect is on. */
    public String target() {
        return working.scope.target.id();
    }

    /** Every input, once, in the order of first reading. */
    public List<Input> inputs() {
        return List.copyOf(working.trace.inputs);
    }

    /** The named steps, in order. */
    public List<Step> steps() {
        return List.copyOf(working.trace.steps);
    }

    /** The writes, in order. Those that were left out are not here. */
    public List<Output> outputs() {
        return working.result.outputs.stream()
                .map(output -> new Output(output.to(), output.attribute().name, output.op(), output.magnitude()))
                .toList();
    }

    /** The effects whose conditions held. */
    public List<String> followUps() {
        return working.result.followUps.stream()
                .map(followUp -> followUp.rule().getEffect())
                .toList();
    }

    /** The damage: all that it writes to the target's draining meta attributes, before pools and overkill. */
    public double amount() {
        return working.damage();
    }

    /**
     * The damage computed again with the same draws, as if those instances gave no modifiers and no tags and were not
     * there to be counted. What they have already executed or inhibited stays as it is.
     */
    public double amountWithout(Set<Long> instances) {
        return working.damageWithout(instances);
    }

    /** The instances that change the damage when taken from all the others or added to none, oldest first. */
    public List<Influence> influences() {
        return working.influences();
    }
}
