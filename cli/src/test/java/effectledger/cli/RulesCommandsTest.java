package effectledger.cli;

import static effectledger.cli.Run.RULES;
import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesCommandsTest {
    @TempDir
    Path folder;

    /** A scenario that holds if {@code health} is 90. */
    static String scenario(int health) {
        return """
                name: a hit
                rules:
                  aggregation: unreal
                  attributes: {Health: {base: 100}}
                  effects:
                    Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: -10}]}
                steps:
                  - {type: spawn, actor: orc}
                  - {type: apply, effect: Hit, target: orc}
                  - {type: expect, actor: orc, current: {Health: %d}}
                """.formatted(health);
    }

    @Test
    void checkNamesSoundRulesAndTheirHash() {
        String hash = Rulebook.hashOf(RulesReader.read(RULES).rules());
        assertThat(ledger("check", RULES).text()).contains("ok. arena 1.0 has 10 attributes", "hash " + hash);
        assertThat(ledger("check", RULES, "--json", "--strict").json().text("hash"))
                .isEqualTo(hash);
    }

    @Test
    void checkReportsEveryErrorWithItsLine() throws IOException {
        Path rules = Files.writeString(folder.resolve("rules.yaml"), """
                aggregation: unreal
                attributes: {Health: {}}
                effects:
                  A: {modifiers: [{attribute: Helth, op: AddBase, magnitude: 1}]}
                  B: {duraton: 5}
                """);
        Run run = ledger("check", rules, "--json").exits(2);
        assertThat(run.err()).contains("rules.yaml:4:", "Did you mean \"Health\"?", "rules.yaml:5:");
        assertThat(Printed.parse(run.out()).list("errors"))
                .map(error -> error.count("line"))
                .containsExactly(4L, 5L);
    }

    @Test
    void aFailingScenarioNamesItsStepAndBothValues() throws IOException {
        Path good = Files.writeString(folder.resolve("good.yaml"), scenario(90));
        Files.writeString(folder.resolve("wrong.yaml"), scenario(80));
        assertThat(ledger("test", good).text()).isEqualTo("1 passed, 0 failed\n");
        assertThat(ledger("test", folder).exits(1).out())
                .contains("wrong.yaml:10: step 3", "80", "90")
                .endsWith("1 passed, 1 failed\n");
    }

    @Test
    void rulesBesideTheScenariosOfAFolderAreNotTakenForOne() throws IOException {
        Files.writeString(folder.resolve("rules.yaml"), "name: game\nAggregation: unreal\ninclude: {rules: part.yml}");
        Files.writeString(folder.resolve("part.yml"), "attributes: {Health: {base: 100}}");
        assertThat(ledger("test", folder).exits(2).err()).contains("no .yaml file of scenarios");

        Files.writeString(folder.resolve("good.yaml"), scenario(90));
        assertThat(ledger("test", folder).text()).isEqualTo("1 passed, 0 failed\n");
    }

    @Test
    void aBrokenScenarioInAFolderIsNotTakenForRules() throws IOException {
        Files.writeString(folder.resolve("named.yaml"), "name: unfinished");
        Files.writeString(folder.resolve("typo.yaml"), "attributes: {Health: {}}\nstep: [{type: end}]");
        Files.writeString(folder.resolve("cut.yaml"), "attributes: {Health: {");
        Run run = ledger("test", folder).exits(2);
        assertThat(run.out()).isEqualTo("0 passed, 3 failed\n");
        assertThat(run.err()).contains("named.yaml", "typo.yaml", "cut.yaml");
    }

    @Test
    void aFileThatCannotBeReadFailsAndTheOthersStillRun() throws IOException {
        Path good = Files.writeString(folder.resolve("good.yaml"), scenario(90));
        Run run = ledger("test", folder.resolve("absent.yaml"), good).exits(2);
        assertThat(run.out()).isEqualTo("1 passed, 1 failed\n");
        assertThat(run.err()).contains("absent.yaml");
    }
}
