package effectledger.formats.rules.sections;

import effectledger.engine.formula.Expression;
import effectledger.schemas.Side;
import org.jspecify.annotations.Nullable;

/** Where a formula stands, which decides what it can ask for. */
enum FormulaPlace {
    EXECUTION,
    /** In something else that is computed at one moment of an application. */
    MOMENT,
    LASTING_MODIFIER,
    /** In a follow-up that is not an execution's. */
    FOLLOW_UP;

    /** Why this part of a formula cannot stand here; null if it can. */
    @Nullable
    String objection(Expression part) {
        if (this != EXECUTION && (part instanceof Expression.PassedIn || part instanceof Expression.Variable)) {
            return "passedIn() and variable() are only for the formulas of an execution.";
        }
        if (this == LASTING_MODIFIER && part instanceof Expression.Draw) {
            return "random() cannot be in a lasting modifier, which is recomputed at any time."
                    + " Draw in the game and send the value by SetByCaller, or use chance.";
        }
        if (this == LASTING_MODIFIER && part instanceof Expression.StacksOf count && count.side() == Side.source) {
            return "a lasting modifier follows the stacks on its target only."
                    + " Let the counted effect raise an attribute, and read that from the source.";
        }
        boolean snapshot = part instanceof Expression.Read read && read.reading() == Expression.Reading.SNAPSHOT;
        if (this == FOLLOW_UP && (snapshot || part instanceof Expression.Draw)) {
            return "a follow-up can use random() and snapshot() only among the effects of an execution. Move it there.";
        }
        return null;
    }
}
