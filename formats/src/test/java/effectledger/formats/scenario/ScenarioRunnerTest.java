package effectledger.formats.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioRunnerTest {
    @TempDir
    Path folder;

    /** A scenario whose third step, on line 6, is the one given. */
    private Path endingWith(String step) throws IOException {
        Files.writeString(folder.resolve("rules.yaml"), """
                aggregation: unreal
                attributes: {Health: {base: 100}}
                effects:
                  Burn: {duration: 5, period: 1, grantTags: [Hot], cues: [Cue.Fire], modifiers: [{attribute: Health, op: Add, magnitude: -5}]}
                  Chill: {duration: 5}
                """);
        return Files.writeString(folder.resolve("burn.yaml"), """
                name: Burning
                rules: rules.yaml
                steps:
                  - {type: spawn, actor: orc}
                  - {type: apply, effect: Burn, target: orc}
                  - %s
                """.formatted(step));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            current: {Health: 95.00001}          | current Health of "orc" should be 95.00001, but it is 95
            base: {health: 90}, within: 4.9      | base Health of "orc" should be 90, but it is 95
            stacks: {Burn: 2}                    | stacks Burn of "orc" should be 2, but it is 1
            t: 0.5, remaining: {Burn: 4}         | remaining Burn of "orc" should be 4, but it is 4.5
            remaining: {Chill: 0}                | remaining Chill of "orc" should be 0, but the effect is not active
            t: 2, executions: {Burn: 2}          | executions Burn of "orc" should be 2, but it is 3
            tags: {hot: 0}                       | tags hot of "orc" should be 0, but it is 1
            signals: {Cue.Fire: 1}               | signals Cue.Fire of "orc" should be 1, but it is 0
            cues: {Cue.Fire: {added: 0}}         | cues Cue.Fire added of "orc" should be 0, but it is 1
            t: -1, findings: {time-reversed: 0}  | findings time-reversed should be 0, but it is 1
            """)
    void aWrongValueFailsNamingTheStepAndBothValues(String expected, String message) throws IOException {
        Path file = endingWith("{type: expect, actor: orc, " + expected + "}");

        assertThat(ScenarioRunner.run(file).get(0).failures())
                .map(Problem::toString)
                .containsExactly(file + ":6: step 3 of \"Burning\": " + message + ".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: spawn, actor: orc}                            | should be accepted, but it is refused as duplicate-actor
            {type: advance, refused: limit}                      | should be refused as limit, but it is accepted
            {type: spawn, actor: orc, refused: immune}           | should be refused as immune, but it is refused as dup
            {type: expect, actor: ork, executions: {Chill: 0}}   | no such actor was spawned
            """)
    void aStepThatGoesAnotherWayFails(String step, String message) throws IOException {
        assertThat(ScenarioRunner.run(endingWith(step)).get(0).failures())
                .singleElement()
                .asString()
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: expect, actor: orc, curent: {Health: 1}}       | Did you mean "current"?
            {type: expect, actor: orc, stacks: {Burm: 0}}         | Did you mean "Burn"?
            {type: expect, findings: {mismach: 0}}                | Did you mean "mismatch"?
            {type: expect, actor: orc, cues: {Cue.Fire: {ad: 0}}} | is not a key of a cue
            {type: expect, actor: orc, base: {Health: full}}      | must be a number
            {type: expect, base: {Health: 1}}                     | needs "actor"
            {type: expect, actor: orc}                            | compares nothing
            {type: apply, effect: Burn, taget: orc}               | Did you mean "target"?
            {type: advance, refused: imune}                       | Did you mean "immune"?
            {type: advance, seq: 7}                               | numbers its own steps
            """)
    void aCheckThatCouldNotFailIsAnError(String step, String message) throws IOException {
        Path file = endingWith(step);

        assertThatThrownBy(() -> ScenarioRunner.run(file))
                .isInstanceOf(BadInput.class)
                .hasMessageStartingWith(file + ":6: ")
                .hasMessageContaining(message);
    }

    @Test
    void aScenarioHandsOutAWholeMatch() throws IOException {
        Scenario scenario = ScenarioReader.read(endingWith("{type: expect, t: 1, actor: orc, base: {Health: 90}}"))
                .get(0);

        assertThat(scenario.commands("m"))
                .map(command -> command.getMatch() + command.getSeq() + " " + command.getType())
                .containsExactly("m1 start", "m2 spawn", "m3 apply", "m4 advance", "m5 end");
    }
}
