package effectledger.engine.explain;

import effectledger.engine.Hit;
import effectledger.engine.rules.Execution;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.CalculationTrace;
import effectledger.engine.values.MatchValues;
import java.util.List;
import java.util.Set;

/** One execution as an observer is shown it: computed, and not yet written. Its public face is {@code Hit}. */
public final class HitWorking {
    public final long seq;
    public final Execution execution;
    public final ApplicationScope scope;
    public final CalculationTrace trace;
    public final ExecutionResult result;
    private final MatchValues values;
    private final Counterfactual counterfactual;

    public HitWorking(
            long seq,
            Execution execution,
            ApplicationScope scope,
            CalculationTrace trace,
            ExecutionResult result,
            MatchValues values) {
        this.seq = seq;
        this.execution = execution;
        this.scope = scope;
        this.trace = trace;
        this.result = result;
        this.values = values;
        counterfactual = new Counterfactual(execution, scope, trace.draws, values);
    }

    /** The same working, as that of another event. */
    public HitWorking ofEvent(long otherSeq) {
        return new HitWorking(otherSeq, execution, scope, trace, result, values);
    }

    public double damage() {
        return Counterfactual.damage(result, scope.target);
    }

    public double damageWithout(Set<Long> instances) {
        return counterfactual.damageWithout(instances);
    }

    public List<Hit.Influence> influences() {
        return counterfactual.influences(damage());
    }
}
