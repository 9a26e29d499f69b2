package effectledger.formats.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    private static Mapping map(String text) {
        return (Mapping) Yaml.parse("f.yaml", text).get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"No", "on", "1.10", "010", "0.30000000000000001", "2024-01-01"})
    void aScalarKeepsItsText(String text) {
        Entry entry = map("\n" + text + ": " + text).entries().get(0);

        assertThat(entry.key()).isEqualTo(text);
        assertThat(entry.value()).isEqualTo(new Scalar(new Place("f.yaml", 2), text, true));
    }

    @Test
    void emptyDocumentsAreLeftOut() {
        assertThat(Yaml.parse("f.yaml", "---\na: 1\n---\n# nothing\n---\nb: 2\n---\n"))
                .extracting(document -> document.place().line())
                .containsExactly(2L, 6L);
    }

    @Test
    void jsonIndentedWithTabsIsRead() {
        assertThat(map("{\n\t\"a\":\t\"\\ud83d\\udd25\\/\"\n}").get("a").describe())
                .isEqualTo("\"🔥/\"");
    }

    @Test
    void aMapsOwnKeysWinOverMergedOnes() {
        Mapping merged = (Mapping) map("a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").get("b");

        assertThat(merged.entries())
                .extracting(entry -> entry.key() + entry.value().describe())
                .containsExactly("y\"3\"", "x\"1\"");
    }

    @Test
    void aCharacterAcrossTheParsersWindowSurvives() {
        String flames = "🔥".repeat(600_000);

        for (String key : List.of("a", "ab")) {
            assertThat(((Scalar) map(key + ": " + flames).get(key)).text().equals(flames))
                    .isTrue();
        }
    }

    @Test
    void nestingStopsAtSixtyFour() {
        assertThat(Yaml.parse("f.yaml", "[".repeat(64) + "]".repeat(64))).hasSize(1);
        assertThatThrownBy(() -> Yaml.parse("f.yaml", "[".repeat(65) + "]".repeat(65)))
                .hasMessage("f.yaml:1: lists and maps are nested deeper than the limit of 64.");
    }

    static Stream<Arguments> faults() {
        String bomb = "a0: &a0 [x, x]\n"
                + IntStream.range(1, 40)
                        .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                        .collect(joining());
        String deep = "[".repeat(40) + "%s" + "]".repeat(40);
        return Stream.of(
                arguments("a: 1\nb: 2\na: 3", "f.yaml:3: the key \"a\" is repeated; it is also on line 1"),
                arguments("a:\n\tb: 1", "f.yaml:2: this line has a tab"),
                arguments("a: [1, 2\nb: 3", "from line 1"),
                arguments("a: 1\nb: \0", "f.yaml:2: the character U+0000"),
                arguments("a: !isSelf && 1", "f.yaml:1: "),
                arguments("a: !isSelf", "Put the value in quotes"),
                arguments("a: &a [*a]", "has no finished anchor"),
                arguments("[1]: 2", "a key must be text"),
                arguments(bomb, "aliases expand this file past the limit of 16 MiB"),
                arguments("a: &a " + deep.formatted("x") + "\nb: " + deep.formatted("*a"), "f.yaml:2: lists and maps"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void aFaultIsOneClearLine(String text, String message) {
        assertThatThrownBy(() -> Yaml.parse("f.yaml", text))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }
}
