package effectledger.engine.effects;

import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DependencyGraph;
import effectledger.schemas.Application;
import effectledger.schemas.InstanceStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds the lasting modifiers of an application that would depend on themselves. */
final class FrozenModifiers {
    private FrozenModifiers() {}

    /** Their positions, rising. Each is judged with the earlier ones in place and the later ones not. */
    static List<Integer> frozen(MatchInPlay match, ApplicationScope scope, long number, InstanceStatus status) {
        if (scope.effect.liveModifiers == 0) {
            return List.of();
        }
        List<Modifier> suspects = new ArrayList<>();
        for (Modifier modifier : scope.effect.lasting) {
            if (!modifier.liveReads.isEmpty() && scope.target.has(modifier.attribute)) {
                suspects.add(modifier);
            }
        }
        if (suspects.isEmpty()) {
            return List.of();
        }
        // A frozen modifier reads nothing, so the candidate begins with all of them frozen, and thaws one at a time.
        List<Integer> frozen = new ArrayList<>();
        suspects.forEach(modifier -> frozen.add(modifier.position));
        Application application = SpecCopies.withSpec(scope.application, scope.spec());
        application.setFrozen(frozen);
        FoldedInstance candidate = FoldedInstance.candidate(scope.target, number, application, status);
        DependencyGraph graph = new DependencyGraph(match.values, candidate);
        for (Modifier modifier : suspects) {
            int place = Collections.binarySearch(frozen, modifier.position);
            frozen.remove(place);
            List<DependencyGraph.Node> reached =
                    graph.from(List.of(DependencyGraph.attributeNodeOf(candidate, modifier)));
            if (reached.contains(new DependencyGraph.ModifierNode(candidate, modifier))) {
                frozen.add(place, modifier.position);
            }
        }
        return frozen;
    }
}
