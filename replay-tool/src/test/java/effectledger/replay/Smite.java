package effectledger.replay;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Rules;
import effectledger.testkit.Calculated;
import java.util.List;

/** A fight that version 1 of a plug-in decided, with a result of 30. */
public final class Smite {
    public static final MemoryFight FIGHT = play();

    private Smite() {}

    /** That plug-in, in a version and with a result that the test chooses. */
    public static Plugins plugins(String version, float damage) {
        return new Calculated("Smite", version, List.of(), inputs -> damage).installed();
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
