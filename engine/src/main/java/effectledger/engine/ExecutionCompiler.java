package effectledger.engine;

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

    static Execution compile(ExecutionRule rule, Rulebook book) {
        Needs needs = new Needs();
        if (rule.getCalculation() != null) {
            return new Execution(rule.getName(), needs, book.pluginLinker.execution(rule.getCalculation(), needs));
        }
        FormulaCompiler formulas = new FormulaCompiler(book, needs);
        List<BiConsumer<Scope, Plan>> parts = new ArrayList<>();
        for (StepRule step : rule.getSteps()) {
            int position = parts.size();
            Calculator value = formulas.compile(step.getFormula());
            formulas.declareStep(step.getName());
            parts.add((scope, plan) -> scope.setStep(position, step.getName(), step.getFormula(), value.in(scope)));
        }
        for (OutputRule output : rule.getOutputs()) {
            Attribute attribute = book.writable(output.getAttribute());
            Calculator value = formulas.compile(output.getFormula());
            parts.add((scope, plan) -> plan.write(scope, output.getTo(), attribute, output.getOp(), value.in(scope)));
        }
        for (ConditionalRule effect : rule.getEffects()) {
            Calculator condition = effect.getFormula() == null ? scope -> 1 : formulas.compile(effect.getFormula());
            parts.add((scope, plan) -> {
                if (condition.in(scope) != 0) {
                    plan.followUps.add(effect.getFollowUp());
                }
            });
        }
        int steps = rule.getSteps().size();
        return new Execution(rule.getName(), needs, (scope, plan) -> {
            scope.makeRoomForSteps(steps);
            for (BiConsumer<Scope, Plan> part : parts) {
                part.accept(scope, plan);
            }
        });
    }
}
