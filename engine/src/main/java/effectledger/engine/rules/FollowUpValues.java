package effectledger.engine.rules;

import effectledger.schemas.FollowUpRule;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The compiled formulas of a follow-up's own level and SetByCaller values. */
public final class FollowUpValues {
    private final FollowUpRule rule;
    private final @Nullable Calculator level;
    private final Map<String, Calculator> setByCaller = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    FollowUpValues(FollowUpRule rule, FormulaCompiler formulas) {
        this.rule = rule;
        level = rule.getLevel() == null ? null : formulas.compile(rule.getLevel());
        rule.getSetByCaller().forEach(value -> setByCaller.put(value.getKey(), formulas.compile(value.getFormula())));
    }

    public static boolean areGivenBy(FollowUpRule rule) {
        return rule.getLevel() != null || !rule.getSetByCaller().isEmpty();
    }

    /** Outside an execution there are no snapshots to read, and no event to carry a draw. */
    static FollowUpValues outsideExecution(FollowUpRule rule, CompiledRulebook book) {
        InputsUsed used = new InputsUsed();
        FollowUpValues values = new FollowUpValues(rule, new FormulaCompiler(book, used));
        RuleFaults.unless(
                !used.draws && used.reads.stream().noneMatch(CompiledRead::snapshot),
                "the follow-up " + rule.getEffect() + " can use random() and snapshot() only in an execution");
        return values;
    }

    /** Where a value is left out, the parent's stands. */
    public FollowUp in(CalculationScope scope) {
        if (!areGivenBy(rule)) {
            return FollowUp.inheriting(rule);
        }
        float ownLevel = level == null ? Float.NaN : scope.finite(level.in(scope), "level");
        Map<String, Float> values = new TreeMap<>();
        setByCaller.forEach((key, formula) -> {
            float value = scope.finite(formula.in(scope), key);
            if (!Float.isNaN(value)) {
                values.put(key, value);
            }
        });
        return new FollowUp(rule, Float.isNaN(ownLevel) ? null : ownLevel, values);
    }
}
