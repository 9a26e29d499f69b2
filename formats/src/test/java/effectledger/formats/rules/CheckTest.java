package effectledger.formats.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
    private static final String AROUND = """
            aggregation: unreal
            tags: [State.Stunned, Buff.Ward]
            curves: {Ramp: {keys: {1: 1}}, %s}
            setByCaller: {%s}
            attributes: {Health: {min: 0, set: Vitals}, Life: {hideFromModifiers: true}, Damage: {drains: [Health, Life]}, %s}
            archetypes: {%s}
            executions: {Hit: {}, %s}
            effects: {Zap: {}, Wait: {duration: 1}, Pay: {chance: {setByCaller: Data.Cost}}, %s}
            abilities: {%s}
            """;
    private static final List<String> SECTIONS =
            List.of("curves", "setByCaller", "attributes", "archetypes", "executions", "effects", "abilities");

    /** Sound rules with one more declaration, which is on line 3 for curves, 4 for setByCaller, and so on. */
    private static String with(String section, String declaration) {
        return AROUND.formatted(SECTIONS.stream()
                .map(each -> each.equals(section) ? declaration : "")
                .toArray());
    }

    private static String line(String section) {
        return "r.yaml:" + (SECTIONS.indexOf(section) + 3) + ": ";
    }

    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "errors.txt", delimiterString = " | ", quoteCharacter = '`')
    void aFaultIsOneErrorAtItsLine(String section, String declaration, String message) {
        assertThat(Sample.errors(() -> Sample.read(with(section, declaration))))
                .singleElement()
                .asString()
                .startsWith(line(section))
                .contains(message);
    }

    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "warnings.txt", delimiterString = " | ", quoteCharacter = '`')
    void whatIsLegalAndProbablyWrongIsOneWarning(String section, String declaration, String message) {
        assertThat(Sample.warnings(Sample.read(with(section, declaration))))
                .singleElement()
                .asString()
                .startsWith(line(section))
                .contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "E: {duration: 1, modifiers: [{attribute: Health, op: Add, magnitude: -5}]}",
                "E: {duration: 1, period: 1, modifiers: [{attribute: Damage, op: Add, magnitude: {formula: random()}}]}",
                "E: {duration: 1, grantTags: [State.Stunned], requireOngoing: {any: [{none: [State]}, Buff]}}",
                "E: {duration: 1, period: 1, onEnd: [Zap]}, F: {extends: E, duration: instant}"
            })
    void whatOnlyLooksWrongPasses(String effects) {
        assertThat(Sample.read(with("effects", effects)).warnings()).isEmpty();
    }

    @Test
    void aFormulaCutAtItsCommaSaysToUseQuotes() {
        assertThatThrownBy(() -> Sample.read(with("effects", "E: {chance: {formula: max(0, 1)}}")))
                .hasMessageContaining("put a formula in quotes");
    }

    @Test
    void allErrorsComeAtOnceInTheOrderOfTheFile() {
        String text = """
                effects:
                  Burn:
                    duraton: 5
                    modifiers: [{attribute: Helth, op: AddBase, magnitude: 1}]
                  Scorch: {extends: Burn}
                attributes:
                  Health: {base: 1}
                  Health: {base: 2}
                """;

        assertThat(Sample.errors(() -> Sample.read(text)))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith("r.yaml:1: aggregation is missing")
                                .contains("summed"),
                        second -> assertThat(second)
                                .isEqualTo(
                                        "r.yaml:3: effect Burn: \"duraton\" is not a key here. Did you mean \"duration\"?"),
                        third -> assertThat(third)
                                .isEqualTo(
                                        "r.yaml:4: effect Burn: \"Helth\" is not an attribute. Did you mean \"Health\"?"),
                        fourth -> assertThat(fourth).startsWith("r.yaml:8: the key \"Health\" is repeated"));
    }

    static Stream<Arguments> pastALimit() {
        String formula = "executions: {X: {let: {a: \"%s\"}}}";
        String heavy = "effects:\n  P: {tags: [" + "A,".repeat(5000) + "]}\n";
        return Stream.of(
                arguments("effects:\n" + declarations(20_001, "{}"), "more effects than the limit of 20000"),
                arguments("attributes:\n" + declarations(1001, "{}"), "more attributes than the limit of 1000"),
                arguments("attributes: {" + "é".repeat(129) + ": {}}", "longer than the limit of 256 bytes"),
                arguments("#".repeat(16 << 20), "larger than the limit of 16 MiB"),
                arguments(formula.formatted("(".repeat(65) + 1 + ")".repeat(65)), "limit of 64"),
                arguments(formula.formatted("1+".repeat(1 << 19) + 1), "longer than the limit"),
                arguments("effects: {E: {removeWhen: " + "{all: ".repeat(65) + "A" + "}".repeat(67), "limit of 64"),
                arguments(heavy + declarations(1000, "{extends: P}"), "inherit is past the limit"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("pastALimit")
    void rulesPastALimitAreRefusedInOneLine(String text, String message) {
        assertThat(Sample.errors(() -> Sample.read("aggregation: unreal\n" + text)))
                .singleElement()
                .asString()
                .contains(message)
                .hasSizeLessThan(250);
    }

    @Test
    void aFloodOfErrorsIsCutShort() {
        String text = "aggregation: unreal\neffects:\n" + declarations(5000, "{period: 1}");

        assertThat(Sample.errors(() -> Sample.read(text)))
                .hasSize(1001)
                .last()
                .asString()
                .contains("checking stopped");
    }

    private static String declarations(int count, String body) {
        return IntStream.range(0, count)
                .mapToObj(i -> "  N" + i + ": " + body + "\n")
                .collect(joining());
    }
}
