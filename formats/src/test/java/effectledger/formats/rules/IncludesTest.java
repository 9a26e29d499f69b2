package effectledger.formats.rules;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Aggregation;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Rules;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludesTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private String onlyError(Path rules) {
        List<String> errors = Sample.errors(() -> RulesReader.read(rules));
        assertThat(errors).hasSize(1);
        return errors.get(0).replace(folder + File.separator, "");
    }

    @Test
    void aFileIncludedTwiceIsReadOnceAndPathsStartFromTheIncludingFile() throws IOException {
        write("common/base.yaml", "name: base\naggregation: summed\nattributes: {Health: {max: Cap}}");
        write("common/mage.yaml", "include: [{rules: base.yaml}]\neffects: {Bolt: {}}");
        Path game = write("game.yaml", """
                include: [{rules: common\\mage.yaml}, {rules: ./common/base.yaml}]
                attributes: {Cap: {}}
                effects: {Storm: {extends: Bolt}}
                """);

        Rules rules = RulesReader.read(game).rules();

        assertThat(rules.getName()).isEqualTo("game");
        assertThat(rules.getAggregation()).isEqualTo(Aggregation.summed);
        assertThat(rules.getAttributes()).extracting(AttributeRule::getName).containsExactly("Health", "Cap");
        assertThat(rules.getEffects()).extracting(EffectRule::getName).containsExactly("Bolt", "Storm");
    }

    @Test
    void aLoopIsSpelledOut() throws IOException {
        write("b.yaml", "include: [{rules: a.yaml}]");

        assertThat(onlyError(write("a.yaml", "aggregation: unreal\ninclude: [{rules: b.yaml}]")))
                .isEqualTo("b.yaml:1: the includes form a loop: a.yaml includes b.yaml includes a.yaml.");
    }

    @Test
    void includesNestNoDeeperThanTheLimit() throws IOException {
        for (int i = 0; i < 70; i++) {
            write(i + ".yaml", "include: [{rules: " + (i + 1) + ".yaml}]");
        }

        assertThat(onlyError(folder.resolve("0.yaml"))).contains("deeper than the limit of 64");
    }

    @Test
    void theLimitOnSizeIsOnAllTheFilesTogether() throws IOException {
        write("b.yaml", "aggregation: unreal\n#" + "x".repeat((16 << 20) - 100));

        assertThat(onlyError(write("a.yaml", "include: [{rules: b.yaml}]\n#" + "x".repeat(100))))
                .isEqualTo("b.yaml: the rules, with their includes, are larger than the limit of 16 MiB.");
    }

    @Test
    void aMissingFileHidesTheErrorsThatFollowFromIt() throws IOException {
        write("Common.yaml", "");

        assertThat(onlyError(write("a.yaml", "include: [{rules: comon.yaml}]\neffects: {E: {extends: FromCommon}}")))
                .startsWith("a.yaml:1: there is no file \"comon.yaml\".")
                .endsWith("Did you mean \"Common.yaml\"?");
    }

    @Test
    void filesMayNotDeclareTheSameThingOrDisagree() throws IOException {
        write("b.yaml", "aggregation: unreal\neffects: {Burn: {}}");

        assertThat(onlyError(write("a.yaml", "include: [{rules: b.yaml}]\neffects: {Burn: {}}")))
                .startsWith("a.yaml:2: the effect \"Burn\" is already declared at b.yaml:2.");
        assertThat(onlyError(write("a.yaml", "include: [{rules: b.yaml}]\naggregation: summed")))
                .startsWith("a.yaml:2: aggregation differs from unreal at b.yaml:1.");
    }

    @Test
    void rulesSentAsTextCannotReachFiles() throws IOException {
        Path present = write("b.yaml", "aggregation: unreal");

        assertThat(Sample.errors(() -> Sample.read("include: [{rules: '" + present + "'}]")))
                .singleElement()
                .asString()
                .contains("cannot include files");
    }

    @Test
    void keysAddToATablesRowWhicheverComesFirst() throws IOException {
        write("t.csv", "---,BaseValue,MinValue,MaxValue\nVitals.Health,100,0,150");
        write("keys.yaml", "attributes: {Health: {max: 120, signalAtMin: Event.Death}}");
        String table = "{attributes: t.csv, bounds: true}";
        AttributeRule expected = AttributeRule.newBuilder()
                .setName("Health")
                .setAttributeSet("Vitals")
                .setBase(100)
                .setMin(new Bound(0f, null))
                .setMax(new Bound(120f, null))
                .setSignalAtMin("Event.Death")
                .build();

        for (String includes : List.of(table + ", {rules: keys.yaml}", "{rules: keys.yaml}, " + table)) {
            Path rules = write("a.yaml", "aggregation: unreal\ninclude: [" + includes + "]");
            assertThat(RulesReader.read(rules).rules().getAttributes()).containsExactly(expected);
        }
    }
}
