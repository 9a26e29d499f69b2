package effectledger.formats.rules;

import effectledger.schemas.ConditionalRule;
import effectledger.schemas.ExecutionRule;
import java.util.List;

/** Reads executions. */
record Executions(Declarations declared, Modifiers modifiers) {
    ExecutionRule read(Names.Declaration execution) {
        Fields fields = execution.body().fields(Shape.EXECUTION);
        if (fields.has("calculation")) {
            fields.forbid(
                    "cannot go with calculation: the plug-in is the whole execution.", "let", "outputs", "effects");
            String plugin = declared.calculations.execution(fields.get("calculation"));
            return new ExecutionRule(execution.name(), plugin, List.of(), List.of(), List.of());
        }
        Formulas formulas = new Formulas(declared, Formulas.Draws.ALLOWED);
        return new ExecutionRule(
                execution.name(),
                null,
                formulas.readSteps(fields.get("let")),
                fields.get("outputs").list(output -> modifiers.output(output, formulas)),
                fields.get("effects").list(effect -> conditional(effect, formulas)));
    }

    private ConditionalRule conditional(Value value, Formulas formulas) {
        FollowUps followUps = new FollowUps(declared);
        if (!value.isMap()) {
            return new ConditionalRule(followUps.read(value), null);
        }
        Fields fields = value.fields(Shape.CONDITIONAL);
        return new ConditionalRule(followUps.read(fields), fields.get("if").ifPresent(formulas::read));
    }
}
