package effectledger.replay;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Rules;
import java.util.List;

/** A plug-in whose version and result a test chooses, and a fight that version 1 decided with a result of 30. */
public record Smite(String version, float damage) implements MagnitudeCalculation {
    public static final MemoryFight FIGHT = play();

    public static Plugins plugins(String version, float damage) {
        return Plugins.of(List.of(new Smite(version, damage)));
    }

    @Override
    public String name() {
        return "Smite";
    }

    @Override
    public List<Reading> reads() {
        return List.of();
    }

    @Override
    public float magnitude(Inputs inputs) {
        return damage;
    }

    private static MemoryFight play() {
        Rules rules = Skirmish.rules("""
                aggregation: unreal
                attributes: {Health: {base: 100, min: 0}, Damage: {drains: [Health]}}
                effects: {Smite: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 1}]}}
                """);
        rules.getEffects()
                .get(0)
                .getModifiers()
                .get(0)
                .setMagnitude(MagnitudeRule.newBuilder().setCalculation("Smite").build());
        return Skirmish.play(Rulebook.compile(rules, plugins("1", 30)), """
                {'t':0,'type':'spawn','actor':'orc'}
                {'t':1,'type':'apply','effect':'Smite','target':'orc'}
                """);
    }
}
