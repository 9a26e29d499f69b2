package effectledger.engine.effects;

import effectledger.engine.explain.HitWorking;
import effectledger.engine.journal.Journal;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Execution;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.CalculationTrace;
import effectledger.schemas.Application;
import effectledger.schemas.CueMoment;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import effectledger.schemas.Write;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Executes an instant effect, or one tick of a periodic one. */
public final class Executions {
    private static final String AMOUNT_KEY = "Data.Amount";
    /** Past this many pools and writes, an execution goes on in another event, to keep each within its size limit. */
    private static final int ENTRIES_PER_EVENT = 64;

    private final MatchInPlay match;
    private final Journal journal;
    private final InstanceEndings endings;
    private @Nullable Consumer<HitWorking> observer;

    /** Serves each execution in turn, unless an observer may keep it. Follow-ups are queued, so none runs within another. */
    private final ExecutionResult unobserved = new ExecutionResult();

    public Executions(MatchInPlay match, InstanceEndings endings) {
        this.match = match;
        this.endings = endings;
        journal = match.journal;
    }

    public void observeWith(@Nullable Consumer<HitWorking> observer) {
        this.observer = observer;
    }

    /** It finishes even if its instance ends on the way: the scope holds all that it needs. */
    public void execute(ApplicationScope scope, Event event) {
        if (!scope.effect.executed.isEmpty()) {
            run(scope.effect.executedTogether, scope, event);
        }
        runExecutions(scope, event);
        journal.cues(scope.effect, CueMoment.executed, event);
    }

    /** Executes a periodic instance once. The values hold for this tick alone. */
    public void tick(FoldedInstance instance, Event event, Map<String, Float> values) {
        Application application = values.isEmpty()
                ? instance.application()
                : SpecCopies.withSpec(instance.application(), SpecCopies.withValues(instance.spec(), values));
        execute(match.scope(instance.effectIn(match.book), application, instance.owner, instance.stacks()), event);
    }

    public void runExecutions(ApplicationScope scope, Event event) {
        for (int i = 0; i < scope.effect.executions.size(); i++) {
            run(scope.effect.executions.get(i), scope, event);
        }
    }

    private void run(Execution execution, ApplicationScope shared, Event event) {
        if (journal.size.dropsNextStep()) {
            return;
        }
        ApplicationScope scope = observer == null ? shared.afresh() : shared.with(match.values, match);
        ExecutionResult result = compute(execution, scope, event);
        int draws = match.draws.takeCount(scope.target);
        if (draws > 0) {
            Event carrier = carrier(scope.target, scope.spec(), event);
            carrier.setDraws(draws);
            journal.amend(carrier, scope.target, List.of(), List.of());
        }
        for (int i = 0; i < result.outputs.size(); i++) {
            ExecutionResult.PendingWrite output = result.outputs.get(i);
            FoldedActor actor = output.to() == Side.target ? scope.target : scope.source();
            if (actor != null && actor.has(output.attribute()) && !journal.size.dropsNextStep()) {
                write(output, actor, scope.spec(), carrier(actor, scope.spec(), event));
            }
        }
        match.followUps.queueComputed(result.followUps, scope.spec(), scope.target);
    }

    private ExecutionResult compute(Execution execution, ApplicationScope scope, Event event) {
        if (observer == null) {
            unobserved.clear();
            execution.calculation().accept(scope, unobserved);
            return unobserved;
        }
        ExecutionResult result = new ExecutionResult();
        CalculationTrace trace = new CalculationTrace();
        scope.traceInto(trace);
        execution.calculation().accept(scope, result);
        observer.accept(new HitWorking(event.getSeq(), execution, scope, trace, result, match.values));
        return result;
    }

    public void write(ExecutionResult.PendingWrite output, FoldedActor actor, Spec spec, Event carrier) {
        Attribute attribute = output.attribute();
        Settling settling = new Settling(match, actor).executed(carrier, spec);
        if (!attribute.isMeta()) {
            journal.amend(
                    carrier,
                    actor,
                    new Write(attribute.name, output.op(), output.magnitude(), null, 0f, List.of(), 0f));
            settling.write(attribute, Arithmetic.execute(output.op(), actor.base(attribute), output.magnitude()))
                    .finish();
            return;
        }
        MetaAttributeShares shares = new MetaAttributeShares(match, actor, settling);
        journal.amend(carrier, actor, shares.pass(output));
        if (shares.takenByAttributes() > 0 && !attribute.rule.getOnPassed().isEmpty()) {
            Spec parent = SpecCopies.withValues(spec, Map.of(AMOUNT_KEY, shares.takenByAttributes()));
            match.followUps.queueAlways(attribute.rule.getOnPassed(), parent, actor);
        }
        settling.finish();
        endings.remove(shares.emptiedPools(), null, RemovalReason.EMPTY_POOL);
    }

    /** The execution's own event while it is still the last on the actor; otherwise a {@code Written}. */
    private Event carrier(FoldedActor actor, Spec spec, Event execution) {
        Event last = journal.lastOn(actor);
        if (last != null
                && (last.getSeq() == execution.getSeq() || last.getType() == EventType.Written)
                && entries(last) < ENTRIES_PER_EVENT) {
            return last;
        }
        Event written = journal.draft(EventType.Written, actor, spec);
        written.setInstance(actor.id().equals(execution.getActor()) ? execution.getInstance() : null);
        return journal.emit(written);
    }

    private static int entries(Event event) {
        int entries = 0;
        List<Write> writes = event.getWrites();
        for (int i = 0; i < writes.size(); i++) {
            entries += 1 + writes.get(i).getShares().size();
        }
        return entries;
    }
}
