package effectledger.engine.formula;

import effectledger.schemas.CurveRule;
import effectledger.schemas.Query;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Finds what the first release cannot parse in a formula. A formula is text, so no schema tells of it. */
public final class LaterFormulas {
    private LaterFormulas() {}

    /** The first such function or operator, if there is one. */
    public static @Nullable String firstIn(Rules rules) {
        List<String> found = new ArrayList<>();
        search(rules, found);
        return found.isEmpty() ? null : found.get(0);
    }

    private static void search(@Nullable Object value, List<String> found) {
        if (value instanceof List<?> items) {
            items.forEach(item -> search(item, found));
        } else if (value instanceof IndexedRecord record && !(value instanceof Query || value instanceof CurveRule)) {
            record.getSchema().getFields().forEach(field -> {
                if (field.name().equals("formula") && record.get(field.pos()) instanceof String formula) {
                    searchFormula(formula, found);
                } else {
                    search(record.get(field.pos()), found);
                }
            });
        }
    }

    private static void searchFormula(String formula, List<String> found) {
        try {
            Formula.parse(formula)
                    .walk(part -> Stream.ofNullable(nameIfLater(part)).forEach(found::add));
        } catch (FormulaError broken) {
            // No release takes it, and compiling says why.
        }
    }

    private static @Nullable String nameIfLater(Expression part) {
        if (part instanceof Expression.Call call) {
            return switch (call.function()) {
                case EXP -> "exp()";
                case LOG -> "log()";
                default -> null;
            };
        }
        if (part instanceof Expression.Operations operations) {
            return operations.operators().contains(Operator.REMAINDER) ? "%" : null;
        }
        if (part instanceof Expression.StacksOf) {
            return "stacksOf()";
        }
        return part instanceof Expression.PassedIn
                ? "passedIn()"
                : part instanceof Expression.Variable ? "variable()" : null;
    }
}
