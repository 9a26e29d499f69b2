package effectledger.engine.rules;

import effectledger.schemas.ConditionalRule;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.OutputRule;
import effectledger.schemas.StepRule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Compiles an execution into its steps, then its outputs, then the conditions of its effects. */
final class ExecutionCompiler {
    private ExecutionCompiler() {}

    static Execution compile(ExecutionRule rule, CompiledRulebook book) {
        if (rule.getReported()) {
            return Execution.reported(rule.getName());
        }
        InputsUsed inputsUsed = new InputsUsed();
        if (rule.getCalculation() != null) {
            return new Execution(
                    rule.getName(), inputsUsed, book.pluginLinker.execution(rule.getCalculation(), inputsUsed));
        }
        FormulaCompiler formulas = new FormulaCompiler(book, inputsUsed);
        List<BiConsumer<CalculationScope, ExecutionResult>> parts = new ArrayList<>();
        for (StepRule step : rule.getSteps()) {
            int position = parts.size();
            Calculator value = formulas.compile(step.getFormula());
            formulas.declareStep(step.getName());
            parts.add((scope, result) -> scope.setStep(position, step.getName(), step.getFormula(), value.in(scope)));
        }
        for (OutputRule output : rule.getOutputs()) {
            Attribute attribute = book.writable(output.getAttribute());
            Calculator value = formulas.compile(output.getFormula());
            parts.add(
                    (scope, result) -> result.write(scope, output.getTo(), attribute, output.getOp(), value.in(scope)));
        }
        for (ConditionalRule effect : rule.getEffects()) {
            Calculator condition = effect.getFormula() == null ? scope -> 1 : formulas.compile(effect.getFormula());
            FollowUpValues followUp = new FollowUpValues(effect.getFollowUp(), formulas);
            parts.add((scope, result) -> {
                if (condition.in(scope) != 0) {
                    result.followUps.add(followUp.in(scope));
                }
            });
        }
        int steps = rule.getSteps().size();
        return new Execution(rule.getName(), inputsUsed, (scope, result) -> {
            scope.makeRoomForSteps(steps);
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).accept(scope, result);
            }
        });
    }
}
