package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Modifier;
import effectledger.engine.values.ChannelSum;
import effectledger.engine.values.ModifierTerm;
import effectledger.schemas.InstanceState;
import effectledger.schemas.ReportedModifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Works out a Current from the modifiers that the game reported, for an attribute that the rules cannot explain. */
final class GameModifiers {
    private GameModifiers() {}

    static float current(Collection<InstanceState> instances, String attribute, float base, Arithmetic arithmetic) {
        List<ModifierTerm> terms = new ArrayList<>();
        for (InstanceState instance : instances) {
            // Unreal lists what a periodic effect executes among its modifiers.
            if (instance.getStatus().getInhibited() || instance.getApplication().getPeriodMicros() != null) {
                continue;
            }
            for (ReportedModifier said : Rewrites.listed(InstanceNoting.modifiersOf(instance))) {
                if (said.getAttribute().equalsIgnoreCase(attribute)) {
                    float magnitude = arithmetic.stacked(
                            said.getOp(),
                            said.getMagnitude(),
                            instance.getStatus().getStacks());
                    Modifier modifier = Modifier.ofTheGame(said.getOp(), said.getChannel());
                    terms.add(new ModifierTerm(
                            modifier, magnitude, instance.getNumber(), "", null, List.of(), List.of()));
                }
            }
        }
        return terms.isEmpty()
                ? base
                : ChannelSum.runAll(arithmetic, terms.get(0).modifier().attribute, base, terms);
    }

    /** The handles of the instances of which neither the game nor the rules say what they modify. */
    static List<String> unknown(Collection<InstanceState> instances, Course course) {
        return instances.stream()
                .filter(instance -> InstanceNoting.modifiersOf(instance) == null
                        && course.ruled(instance.getApplication().getSpec().getEffect()) == null)
                .map(instance -> requireNonNull(instance.getApplication().getHandle()))
                .toList();
    }
}
