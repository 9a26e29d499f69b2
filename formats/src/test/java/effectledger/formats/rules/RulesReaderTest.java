package effectledger.formats.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import effectledger.engine.Limits;
import effectledger.engine.Rulebook;
import effectledger.schemas.Aggregation;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.schemas.StackingRule;
import effectledger.schemas.StepRule;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RulesReaderTest {
    private final Rules rules = Sample.read(Sample.everyKey()).rules();

    private EffectRule effect(String name) {
        return rules.getEffects().stream()
                .filter(effect -> effect.getName().equals(name))
                .findAny()
                .orElseThrow();
    }

    @Test
    void soundRulesHaveNoWarnings() {
        assertThat(Sample.read(Sample.everyKey()).warnings()).isEmpty();
    }

    @Test
    void theNameDefaultsToTheFilesAndTheVersionStaysText() {
        assertThat(Sample.read("aggregation: summed\nversion: 1.10").rules())
                .extracting(Rules::getName, Rules::getVersion, Rules::getAggregation)
                .containsExactly("r", "1.10", Aggregation.summed);
    }

    @Test
    void secondsAreExactDecimals() {
        assertThat(effect("Burn").getDurationMicros()).isEqualTo(4_100_000);
        assertThat(effect("Burn").getPeriodMicros()).isEqualTo(100_000);
    }

    @Test
    void anHeirsKeysReplaceItsParentsWhole() {
        assertThat(effect("Scorch").getModifiers()).isEqualTo(effect("Burn").getModifiers());
        assertThat(effect("Scorch").getStacking())
                .isEqualTo(StackingRule.newBuilder().setLimit(9).build());
        assertThat(effect("Scorch").getCues()).isEmpty();
    }

    @Test
    void anInstantHeirDropsWhatOnlyALastingEffectCanUse() {
        assertThat(effect("Singe"))
                .extracting(EffectRule::getLifespan, EffectRule::getPeriodMicros, EffectRule::getStacking)
                .containsExactly(Lifespan.instant, null, null);
    }

    @Test
    void aLineOfAncestorsMayBeAsLongAsTheEffects() {
        String heirs = IntStream.range(1, Limits.EFFECTS)
                .mapToObj(i -> "  E%d: {extends: E%d}\n".formatted(i, i + 1))
                .collect(joining());

        Rules line = Sample.read("aggregation: unreal\neffects:\n" + heirs + "  E20000: {duration: 7}")
                .rules();

        assertThat(line.getEffects()).hasSize(20_000).allMatch(effect -> effect.getDurationMicros() == 7_000_000);
    }

    @ParameterizedTest
    @CsvSource({
        "add,AddBase",
        "Additive,AddBase",
        "Multiply,MultiplyAdditive",
        "Multiplicitive,MultiplyAdditive",
        "Divide,DivideAdditive",
        "Division,DivideAdditive",
        "OVERRIDE,Override"
    })
    void olderNamesOfOpsAreAccepted(String typed, Op op) {
        Rules read = Sample.read("{aggregation: unreal, attributes: {A: {}}, effects: {E: {modifiers:"
                        + " [{attribute: A, op: " + typed + ", magnitude: 1}]}}}")
                .rules();

        assertThat(read.getEffects().get(0).getModifiers().get(0).getOp()).isEqualTo(op);
    }

    @Test
    void formulasAreSpelledAsTheirNamesAreDeclared() {
        Rules read = Sample.read("""
                aggregation: unreal
                tags: [State.Wet.Soaked]
                curves: {Ramp: {keys: {1: 1}}}
                attributes: {Power: {}}
                executions:
                  X:
                    let:
                      Min: 1e2
                      Target: |
                        MIN(min,   BASE(SOURCE.power)) +
                          CURVE("ramp", LEVEL)
                      last: "HASTAG(TARGET, 'state.wet') && ISSELF ? target : SETBYCALLER('K', min)"
                """).rules();

        assertThat(read.getExecutions().get(0).getSteps())
                .extracting(StepRule::getFormula)
                .containsExactly(
                        "1e2",
                        "min(Min, base(source.Power)) + curve('Ramp', level)",
                        "hasTag(target, 'State.Wet') && isSelf ? Target : setByCaller('K', Min)");
    }

    static Stream<Arguments> waysToSave() {
        String clean = Sample.everyKey();
        String references = clean.replace("attribute: Damage", "attribute: DAMAGE")
                .replace("[Shield, Health]", "[shield, health]")
                .replace("extends: Burn", "extends: burn")
                .replace("grantTags: [State.Burning]", "GrantTags: state.burning")
                .replace("setByCaller: Data.Damage", "setByCaller: data.damage")
                .replace("source.Power", "Source.POWER");
        return Stream.of(
                arguments("a byte-order mark", ("\uFEFF" + clean).getBytes(UTF_8)),
                arguments("UTF-16LE", ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE)),
                arguments("UTF-16BE", clean.getBytes(StandardCharsets.UTF_16)),
                arguments("CRLF", clean.replace("\n", "\r\n").getBytes(UTF_8)),
                arguments(
                        "blank lines and no last newline",
                        clean.replace("\n", "  \n\n").strip().getBytes(UTF_8)),
                arguments("references in another case", references.getBytes(UTF_8)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("waysToSave")
    void howAFileIsSavedDoesNotChangeTheHash(String way, byte[] saved) {
        assertThat(Rulebook.hashOf(RulesReader.readText("r.yaml", saved).rules()))
                .isEqualTo(Rulebook.hashOf(rules));
    }

    @Test
    void anotherEncodingIsNamedAsTheCause() {
        byte[] latin = "aggregation: unreal\nattributes: {Santé: {}}".getBytes(StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> RulesReader.readText("r.yaml", latin))
                .hasMessageContaining("Save it with the encoding UTF-8");
    }
}
