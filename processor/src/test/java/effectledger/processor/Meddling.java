package effectledger.processor;

import effectledger.engine.Plugins;
import effectledger.schemas.EffectRule;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.testkit.Calculated;
import java.util.List;
import java.util.stream.Stream;

/** A plug-in that lets a test act from inside a decision, as the magnitude of the effect {@code Meddle}. */
final class Meddling {
    private Meddling() {}

    static Plugins by(Runnable action) {
        return new Calculated("Meddling", "1", List.of(), inputs -> {
                    action.run();
                    return 1f;
                })
                .installed();
    }

    /** The usual rules and that effect, under the name {@code meddled}. */
    static Rules rules() {
        Rules rules = Script.rules();
        MagnitudeRule magnitude =
                MagnitudeRule.newBuilder().setCalculation("Meddling").build();
        ModifierRule modifier = ModifierRule.newBuilder()
                .setAttribute("Speed")
                .setOp(Op.AddBase)
                .setMagnitude(magnitude)
                .build();
        EffectRule effect = EffectRule.newBuilder()
                .setName("Meddle")
                .setModifiers(List.of(modifier))
                .build();
        rules.setName("meddled");
        rules.setEffects(
                Stream.concat(rules.getEffects().stream(), Stream.of(effect)).toList());
        return rules;
    }
}
