package effectledger.engine.rules;

import effectledger.engine.rules.CalculationScope.PassedIn;
import effectledger.schemas.CalculationModifierRule;
import effectledger.schemas.Condition;
import effectledger.schemas.ExecutionUseRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An execution as one effect runs it: with that effect's calculation modifiers, passed-in tags and follow-ups. */
final class ExecutionUse {
    /** The condition stands apart from the modifier, since it is judged once and not at each read. */
    private record CalculationModifier(
            @Nullable Side side,
            Modifier modifier,
            @Nullable Condition when,
            String label) {}

    private final CompiledRulebook book;
    private final Execution execution;
    private final InputsUsed inputsUsed = new InputsUsed();
    private final List<String> tags;
    private final List<CalculationModifier> modifiers = new ArrayList<>();
    private final List<FollowUpValues> followUps = new ArrayList<>();

    private ExecutionUse(Execution execution, ExecutionUseRule rule, CompiledRulebook book) {
        this.book = book;
        this.execution = execution;
        tags = rule.getPassedInTags();
        inputsUsed.addAll(execution.inputsUsed());
        rule.getModifiers().forEach(modifier -> modifiers.add(compile(modifier)));
        FormulaCompiler formulas = new FormulaCompiler(book, inputsUsed);
        rule.getEffects().forEach(followUp -> followUps.add(new FollowUpValues(followUp, formulas)));
    }

    static Execution compile(Execution execution, ExecutionUseRule rule, CompiledRulebook book) {
        ExecutionUse use = new ExecutionUse(execution, rule, book);
        // With one of its inputs unknown, all of its result is.
        return use.inputsUsed.gameCode
                ? Execution.reported(Objects.requireNonNull(execution.name()))
                : new Execution(execution.name(), use.inputsUsed, use::run);
    }

    private CalculationModifier compile(CalculationModifierRule rule) {
        ModifierRule modifier = rule.getModifier();
        MagnitudeCompiler.channel(modifier.getChannel());
        Side side = rule.getVariable() ? null : rule.getFrom();
        Attribute attribute = side == null
                ? Attribute.variable(modifier.getAttribute())
                : book.attributes.get(modifier.getAttribute());
        InputsUsed own = new InputsUsed();
        Calculator magnitude = new MagnitudeCompiler(book, own).compile(modifier.getMagnitude());
        inputsUsed.addAll(own);
        inputsUsed.situation |= modifier.getWhen() != null;
        ModifierRule always = ModifierRule.newBuilder(modifier).setWhen(null).build();
        return new CalculationModifier(
                side,
                new Modifier(modifiers.size(), always, attribute, magnitude, own),
                modifier.getWhen(),
                modifier.getOp() + " to " + (side == null ? "" : side + ".") + attribute.name);
    }

    private void run(CalculationScope scope, ExecutionResult result) {
        scope.pass(new PassedIn(tags, terms(scope)));
        execution.calculation().accept(scope, result);
        scope.pass(PassedIn.NOTHING);
        followUps.forEach(followUp -> result.followUps.add(followUp.in(scope)));
    }

    private List<PassedIn.Term> terms(CalculationScope scope) {
        List<PassedIn.Term> terms = new ArrayList<>();
        for (CalculationModifier each : modifiers) {
            Modifier modifier = each.modifier();
            float magnitude = scope.meets(each.when())
                    ? scope.finite(modifier.magnitude.in(scope), modifier.attribute.name)
                    : Float.NaN;
            if (!Float.isNaN(magnitude)) {
                scope.noteStep(each.label(), null, magnitude);
                terms.add(new PassedIn.Term(each.side(), modifier, magnitude));
            }
        }
        return terms;
    }
}
