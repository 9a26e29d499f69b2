package effectledger.engine;

import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;

/** What an effect's modifiers, or one of its executions, come to: all computed before any is written. */
final class Plan {
    /** The magnitude is finite, and scaled for stacks. */
    record Output(Side to, Attribute attribute, Op op, float magnitude) {}

    final List<Output> outputs = new ArrayList<>();
    final List<FollowUpRule> followUps = new ArrayList<>();

    /** Adds an output, unless its magnitude is left out. */
    void write(Scope scope, Side to, Attribute attribute, Op op, float magnitude) {
        if (!Float.isNaN(scope.finite(magnitude, attribute.name))) {
            outputs.add(new Output(to, attribute, op, scope.scaledForStacks(op, magnitude)));
        }
    }

    void clear() {
        outputs.clear();
        followUps.clear();
    }
}
