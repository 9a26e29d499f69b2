package effectledger.replay.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.engine.Derivation;
import effectledger.engine.Hit;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.state.Moment;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.WhatIf;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What an effect passes to its execution, and what a formula counts, can be explained and patched. */
class PassedInputsTest {
    private static final String RULES = """
            aggregation: unreal
            attributes: {Health: {base: 100}, Power: {base: 10}, Damage: {drains: [Health]}}
            executions:
              Strike:
                outputs: [{attribute: Damage, value: "source.Power + passedIn('Fire') * stacksOf(target, 'Mark')"}]
            effects:
              Mark: {duration: infinite, stacking: {}}
              Coded: {duration: infinite, modifiers: [{attribute: Power, op: AddBase, magnitude: {reported: true}}]}
              Heavy:
                executions:
                  - execution: Strike
                    passedInTags: [Fire]
                    modifiers: [{attribute: Power, from: source, op: AddBase, magnitude: {formula: level * 5}}]
            """;
    private static final MemoryFight FIGHT =
            Skirmish.play(Rulebook.compile(Skirmish.rules(RULES), Plugins.none()), """
            {'t':0,'type':'spawn','actor':'orc'}
            {'type':'apply','effect':'Mark','target':'orc','stacks':3}
            {'type':'apply','effect':'Coded','target':'orc'}
            {'type':'apply','effect':'Heavy','target':'orc','source':'orc'}
            """);

    @Test
    void aHitShowsThem() {
        var hit = Explain.hit(FIGHT, Plugins.none(), Skirmish.answer(FIGHT, 4).getSeq())
                .hits()
                .get(0);

        assertThat(hit.steps())
                .extracting(Hit.Step::name, Hit.Step::value)
                .containsExactly(tuple("AddBase to source.Power", 5f));
        assertThat(hit.inputs())
                .contains(
                        new Hit.Input("source.Power", 15),
                        new Hit.Input("passedIn('Fire')", 1),
                        new Hit.Input("stacksOf(target, 'Mark')", 3));
    }

    @Test
    void aValueSaysWhichModifierIsGameCode() {
        Derivation power = Explain.value(FIGHT, Plugins.none(), "orc", "Power", Moment.atTime(0))
                .derivation();

        assertThat(power.channels().get(0).modifiers())
                .extracting(Derivation.Contribution::standing)
                .containsExactly(Derivation.Standing.NEEDS_GAME);
    }

    @Test
    void aPatchToThemChangesTheOutcome() {
        Change patch = new Change(Set.of(), Skirmish.rules(RULES.replace("[Fire]", "[Frost]")));

        assertThat(WhatIf.run(FIGHT, Plugins.none(), patch).differences())
                .singleElement()
                .extracting(difference -> difference.after() - difference.before())
                .isEqualTo(3f);
    }
}
