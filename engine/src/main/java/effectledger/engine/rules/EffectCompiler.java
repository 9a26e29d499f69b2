package effectledger.engine.rules;

import effectledger.engine.Limits;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionUseRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles one effect. */
final class EffectCompiler {
    private final CompiledRulebook book;
    private final EffectRule rule;
    private final InputsUsed inputsUsed = new InputsUsed();

    private EffectCompiler(CompiledRulebook book, EffectRule rule) {
        this.book = book;
        this.rule = rule;
    }

    static Effect compile(EffectRule rule, CompiledRulebook book) {
        return new EffectCompiler(book, rule).effect();
    }

    /** Must have run for every effect before any is compiled: how a read behaves depends on all the modifiers. */
    static void markModified(EffectRule rule, CompiledRulebook book) {
        if (Effect.hasLastingModifiers(rule)) {
            for (ModifierRule modifier : rule.getModifiers()) {
                Attribute attribute = book.attributes.get(modifier.getAttribute());
                RuleFaults.unless(!attribute.isMeta(), "a meta attribute takes no lasting modifier");
                attribute.hasLastingModifiers = true;
                attribute.hasLaterChannels |= modifier.getChannel() != 0;
                attribute.hasConditionalModifiers |= modifier.getWhen() != null;
            }
        }
    }

    private Effect effect() {
        checkTimes();
        List<Modifier> modifiers = new ArrayList<>();
        for (ModifierRule modifier : rule.getModifiers()) {
            modifiers.add(modifier(modifiers.size(), modifier));
        }
        Effect.OnApplication onApplication = new Effect.OnApplication(
                optional(rule.getDuration()),
                optional(rule.getMaxDuration()),
                optional(rule.getPeriod()),
                optional(rule.getChance()),
                optional(rule.getAbsorb() == null ? null : rule.getAbsorb().getAmount()));
        return new Effect(rule, book, List.copyOf(modifiers), executions(), onApplication, inputsUsed);
    }

    private List<Execution> executions() {
        List<ExecutionUseRule> uses = rule.getExecutionUses();
        RuleFaults.unless(
                uses.isEmpty() || uses.size() == rule.getExecutions().size(),
                "it must have one use for each of its executions, or none");
        List<Execution> executions = new ArrayList<>();
        for (String name : rule.getExecutions()) {
            Execution execution = book.executions.get(name);
            executions.add(
                    uses.isEmpty() ? execution : ExecutionUse.compile(execution, uses.get(executions.size()), book));
        }
        return List.copyOf(executions);
    }

    private Modifier modifier(int position, ModifierRule modifier) {
        MagnitudeCompiler.channel(modifier.getChannel());
        InputsUsed own = new InputsUsed();
        Calculator magnitude = new MagnitudeCompiler(book, own).compile(modifier.getMagnitude());
        if (Effect.hasLastingModifiers(rule)) {
            RuleFaults.unless(!own.draws, "a lasting modifier cannot use random()");
            RuleFaults.unless(!own.sourceStacks, "a lasting modifier cannot count the stacks on its source");
            own.liveReads().forEach(read -> read.attribute().isFollowed = true);
        }
        inputsUsed.addAll(own);
        return new Modifier(position, modifier, book.writable(modifier.getAttribute()), magnitude, own);
    }

    private @Nullable Calculator optional(@Nullable MagnitudeRule magnitude) {
        return magnitude == null ? null : new MagnitudeCompiler(book, inputsUsed).compile(magnitude);
    }

    private void checkTimes() {
        Long duration = rule.getDurationMicros();
        Long period = rule.getPeriodMicros();
        RuleFaults.unless(
                (rule.getLifespan() == Lifespan.timed) == (duration != null || rule.getDuration() != null),
                "a timed effect, and no other, has a duration");
        RuleFaults.unless(
                duration == null || (duration > 0 && duration <= Limits.MAX_MICROS),
                "its duration must be positive and under 31,000 years");
        RuleFaults.unless(
                period == null || (period >= Limits.MIN_PERIOD_MICROS && period <= Limits.MAX_MICROS),
                "its period must be at least 1 ms and under 31,000 years");
        RuleFaults.unless(
                rule.getPeriod() == null || (period == null && !rule.getPeriodReported()), "it has two periods");
        Long flight = rule.getFlightMicros();
        RuleFaults.unless(
                flight == null || (flight >= 0 && flight <= Limits.MAX_MICROS),
                "its flight must be from 0 to 31,000 years");
        RuleFaults.unless(
                rule.getRemoveStacks() == null || rule.getRemoveStacks() > 0, "removeStacks must be at least 1");
    }
}
