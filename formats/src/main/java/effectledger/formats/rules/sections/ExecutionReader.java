package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.ConditionalRule;
import effectledger.schemas.ExecutionRule;
import java.util.List;

/** Reads executions. */
public record ExecutionReader(Declarations declared, ModifierReader modifiers) {
    public ExecutionRule read(DeclaredNames.Declaration execution) {
        RulesMap fields = execution.body().fields(RuleKeys.EXECUTION);
        if (fields.get("reported").truth(false)) {
            fields.forbidAllBut("reported", "cannot go with reported: game code is the whole execution.");
            return new ExecutionRule(execution.name(), null, List.of(), List.of(), List.of(), true);
        }
        if (fields.has("calculation")) {
            fields.forbid(
                    "cannot go with calculation: the plug-in is the whole execution.", "let", "outputs", "effects");
            String plugin = declared.calculations.execution(fields.get("calculation"));
            return new ExecutionRule(execution.name(), plugin, List.of(), List.of(), List.of(), false);
        }
        FormulaReader formulas = new FormulaReader(declared, FormulaPlace.EXECUTION);
        return new ExecutionRule(
                execution.name(),
                null,
                formulas.readSteps(fields.get("let")),
                fields.get("outputs").list(output -> modifiers.output(output, formulas)),
                fields.get("effects").list(effect -> conditional(effect, formulas)),
                false);
    }

    private ConditionalRule conditional(RulesValue value, FormulaReader formulas) {
        FollowUpReader followUps = new FollowUpReader(declared, formulas);
        if (!value.isMap()) {
            return new ConditionalRule(followUps.read(value), null);
        }
        RulesMap fields = value.fields(RuleKeys.CONDITIONAL);
        return new ConditionalRule(followUps.read(fields), fields.get("if").ifPresent(formulas::read));
    }
}
