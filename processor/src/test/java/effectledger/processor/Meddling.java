package effectledger.processor;

import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.EffectRule;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.stream.Stream;

/** A plug-in that lets a test act from inside a decision, as the magnitude of the effect {@code Meddle}. */
record Meddling(Runnable action) implements MagnitudeCalculation {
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

    @Override
    public float magnitude(Inputs inputs) {
        action.run();
        return 1;
    }

    @Override
    public String name() {
        return "Meddling";
    }

    @Override
    public String version() {
        return "1";
    }

    @Override
    public List<Reading> reads() {
        return List.of();
    }
}
