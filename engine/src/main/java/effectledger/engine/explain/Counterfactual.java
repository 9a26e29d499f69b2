package effectledger.engine.explain;

import effectledger.engine.Hit;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Execution;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.engine.values.MatchValues;
import effectledger.engine.values.Recalculation;
import effectledger.schemas.Capture;
import effectledger.schemas.CapturedModifier;
import effectledger.schemas.Flow;
import effectledger.schemas.Side;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Computes a hit again without some of the lasting effects that stood behind it. */
final class Counterfactual {
    /** For a branch that the real hit did not take, and so drew nothing for. */
    private static final float MIDDLING_DRAW = 0.5f;

    private final Execution execution;
    private final ApplicationScope scope;
    private final List<Float> draws;
    private final MatchValues settled;
    private @Nullable List<FoldedInstance> upstream;

    Counterfactual(Execution execution, ApplicationScope scope, List<Float> draws, MatchValues settled) {
        this.execution = execution;
        this.scope = scope;
        this.draws = draws;
        this.settled = settled;
    }

    double damageWithout(Set<Long> absent) {
        Recalculation recalculation = new Recalculation(settled.book, settled.state, absent, settled.heartbeat);
        Set<FoldedActor> changed = new HashSet<>();
        for (FoldedInstance instance : upstream()) {
            if (absent.contains(instance.number())) {
                recalculation.countsDifferently(instance);
                if (changed.add(instance.owner)) {
                    recalculation.situationChanged(instance.owner);
                }
            }
        }
        recalculation.run();
        Iterator<Float> sameDraws = draws.iterator();
        DrawsAndFindings drawsAndFindings = ignored -> sameDraws.hasNext() ? sameDraws.next() : MIDDLING_DRAW;
        ExecutionResult result = new ExecutionResult();
        execution.calculation().accept(scope.with(recalculation.values, drawsAndFindings), result);
        return damage(result, scope.target);
    }

    List<Hit.Influence> influences(double damage) {
        if (!execution.inputsUsed().dependsOnEffects()) {
            return List.of();
        }
        Map<Long, Hit.Influence> candidates = candidates();
        double bare = damageWithout(candidates.keySet());
        List<Hit.Influence> influences = new ArrayList<>();
        for (Hit.Influence candidate : candidates.values()) {
            Set<Long> others = new HashSet<>(candidates.keySet());
            others.remove(candidate.instance());
            if (damageWithout(Set.of(candidate.instance())) != damage || damageWithout(others) != bare) {
                influences.add(candidate);
            }
        }
        return influences;
    }

    private Map<Long, Hit.Influence> candidates() {
        Map<Long, Hit.Influence> candidates = new TreeMap<>();
        for (FoldedInstance instance : upstream()) {
            Effect effect = instance.effectIn(settled.book);
            if (!effect.lasting.isEmpty()
                    || !effect.ownTags(instance.spec()).isEmpty()
                    || settled.book.countsStacksOf(effect)) {
                candidates.put(instance.number(), new Hit.Influence(instance.number(), effect.name, instance.source()));
            }
        }
        List<Capture> captures = new ArrayList<>(scope.spec().getSourceSnapshots());
        captures.addAll(scope.application.getTargetSnapshots());
        for (Capture capture : captures) {
            for (CapturedModifier modifier : capture.getModifiers()) {
                long number = modifier.getInstance();
                candidates.put(number, new Hit.Influence(number, modifier.getEffect(), modifier.getSource()));
            }
        }
        return candidates;
    }

    /** The instances on the source and the target, and on every actor that one of those follows. */
    private List<FoldedInstance> upstream() {
        if (upstream == null) {
            upstream = new ArrayList<>();
            Set<FoldedActor> seen = new HashSet<>();
            Deque<FoldedActor> actors = new ArrayDeque<>();
            visit(scope.target, seen, actors);
            visit(scope.source(), seen, actors);
            while (!actors.isEmpty()) {
                for (FoldedInstance instance : actors.remove().instances) {
                    upstream.add(instance);
                    if (instance.spec().getFollowsSource() && instance.source() != null) {
                        visit(settled.state.actor(instance.source()), seen, actors);
                    }
                }
            }
        }
        return upstream;
    }

    private static void visit(@Nullable FoldedActor actor, Set<FoldedActor> seen, Deque<FoldedActor> actors) {
        if (actor != null && seen.add(actor)) {
            actors.add(actor);
        }
    }

    /** All that is written to the target's draining meta attributes. */
    static double damage(ExecutionResult result, FoldedActor target) {
        double damage = 0;
        for (ExecutionResult.PendingWrite output : result.outputs) {
            Attribute attribute = output.attribute();
            if (output.to() == Side.target && attribute.flow == Flow.drains && target.has(attribute)) {
                damage += output.amount();
            }
        }
        return damage;
    }
}
