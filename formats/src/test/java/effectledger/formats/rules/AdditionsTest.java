package effectledger.formats.rules;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hand-written file changes generated rules. */
class AdditionsTest {
    private static final String GENERATED = """
            aggregation: unreal
            gameChanges: [respawn]
            attributes:
              Health: {base: 100, reported: true}
              Damage:
            executions:
              Hit: {reported: true}
            effects:
              Shot: {executions: [Hit], tags: [Weapon], chance: 0.5}
              Burst: {extends: Shot}
            """;

    @TempDir
    Path folder;

    private LoadedRules with(String additions, String otherIncludes) {
        try {
            Files.writeString(folder.resolve("additions.yaml"), additions);
            return RulesReader.read(Files.writeString(
                    folder.resolve("r.yaml"),
                    "include: [{additions: additions.yaml}" + otherIncludes + "]\n" + GENERATED));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void theResultIsAsIfItHadBeenWrittenInOneFile() {
        LoadedRules amended = with("""
                version: two
                gameChanges: [levelUp, RESPAWN]
                attributes:
                  health: {Reported: false, max: Ceiling}
                  Damage: {drains: [Health]}
                  Ceiling: {base: 120}
                executions:
                  Hit: {outputs: [{attribute: Damage, value: 5}]}
                effects:
                  Shot: {flight: 2, chance: null}
                """, "");

        assertThat(amended.warnings()).isEmpty();
        assertThat(amended.rules()).isEqualTo(Sample.read("""
                version: two
                aggregation: unreal
                gameChanges: [respawn, levelUp]
                attributes:
                  Health: {base: 100, max: Ceiling}
                  Damage: {drains: [Health]}
                  Ceiling: {base: 120}
                executions:
                  Hit: {outputs: [{attribute: Damage, value: 5}]}
                effects:
                  Shot: {executions: [Hit], tags: [Weapon], flight: 2}
                  Burst: {executions: [Hit], tags: [Weapon], flight: 2}
                """).rules());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "# Nothing yet.\r\n", "\ufeff---\n", "effects:\n", "executions:\n  Hit:\n    # let: {}\n"})
    void aFileThatSaysNothingChangesNothing(String additions) {
        assertThat(with(additions, "").rules()).isEqualTo(Sample.read(GENERATED).rules());
    }

    @Test
    void itWinsOverATablesRow() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "---,BaseValue\nVitals.Mana,30\n");

        Rules rules =
                with("attributes: {Mana: {max: 50}}", ", {attributes: a.csv}").rules();

        assertThat(rules.getAttributes().get(0).getBase()).isEqualTo(30);
        assertThat(rules.getAttributes().get(0).getMax().getValue()).isEqualTo(50);
    }

    @Test
    void aNameThatIsNearlyRightDrawsAWarning() {
        assertThat(Sample.warnings(with("effects:\n  Brust: {flight: 2}", "")))
                .singleElement()
                .asString()
                .endsWith("additions.yaml:2: no other file has the effect \"Brust\", so this declares it."
                        + " Did you mean \"Burst\"?");
    }

    @Test
    void anErrorNamesTheFileThatItIsIn() {
        assertThat(Sample.errors(() -> with("attributes:\n  Health: {max: Roof}", "")))
                .singleElement()
                .asString()
                .contains("additions.yaml:2: attribute Health: \"Roof\" is not an attribute.");
    }
}
