package effectledger.engine.rules;

import effectledger.schemas.Op;
import effectledger.schemas.Side;
import java.util.ArrayList;
import java.util.List;

/** What an effect's modifiers, or one of its executions, come to: all computed before any is written. */
public final class ExecutionResult {
    /** The magnitude is finite, and scaled for stacks. */
    public record PendingWrite(Side to, Attribute attribute, Op op, float magnitude) {
        /** What it gives a meta attribute: the op executed on 0. Only a positive amount is passed on. */
        public float amount() {
            return Math.max(0, Arithmetic.execute(op, 0, magnitude));
        }
    }

    public final List<PendingWrite> outputs = new ArrayList<>();
    public final List<FollowUp> followUps = new ArrayList<>();

    /** Adds an output, unless its magnitude is left out. */
    void write(CalculationScope scope, Side to, Attribute attribute, Op op, float magnitude) {
        if (!Float.isNaN(scope.finite(magnitude, attribute.name))) {
            outputs.add(new PendingWrite(to, attribute, op, scope.scaledForStacks(op, magnitude)));
        }
    }

    public void clear() {
        outputs.clear();
        followUps.clear();
    }
}
