package effectledger.engine;

import effectledger.schemas.Side;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Fills in a plan from a scope: a compiled execution or, with no name, an effect's own executed modifiers. */
record Execution(@Nullable String name, Needs needs, BiConsumer<Scope, Plan> planner) {
    static Execution of(List<Modifier> modifiers) {
        Needs needs = new Needs();
        for (Modifier modifier : modifiers) {
            needs.addAll(modifier.needs);
            needs.situation |= modifier.when != null;
        }
        return new Execution(null, needs, (scope, plan) -> {
            for (Modifier modifier : modifiers) {
                if (scope.executes(modifier)) {
                    plan.write(scope, Side.target, modifier.attribute, modifier.op, modifier.magnitude.in(scope));
                }
            }
        });
    }
}
