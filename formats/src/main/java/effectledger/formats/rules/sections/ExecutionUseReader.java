package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionUseRule;
import java.util.List;

/** Reads an effect's executions: each a name, or a map that also says what the effect passes to it. */
record ExecutionUseReader(Declarations declared, ModifierReader modifiers) {
    private static final ExecutionUseRule PLAIN = new ExecutionUseRule(List.of(), List.of(), List.of());

    private record Use(String execution, ExecutionUseRule passed) {}

    void readInto(EffectRule effect, RulesValue executions) {
        List<Use> uses = executions.list(this::read);
        effect.setExecutions(uses.stream().map(Use::execution).toList());
        List<ExecutionUseRule> passed = uses.stream().map(Use::passed).toList();
        effect.setExecutionUses(passed.stream().allMatch(PLAIN::equals) ? List.of() : passed);
    }

    private Use read(RulesValue value) {
        if (!value.isMap()) {
            return new Use(declared.executions.resolve(value), PLAIN);
        }
        RulesMap fields = value.fields(RuleKeys.EXECUTION_USE);
        FollowUpReader followUps = new FollowUpReader(declared, new FormulaReader(declared, FormulaPlace.MOMENT));
        return new Use(
                declared.executions.resolve(fields.need("execution")),
                new ExecutionUseRule(
                        fields.get("modifiers").list(modifiers::calculationModifier),
                        declared.tags.resolveAll(fields.get("passedInTags")),
                        followUps.readAll(fields.get("effects"))));
    }
}
