package effectledger.formats.unreal.importer;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.rules.RulesReader;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.schemas.Rules;
import effectledger.testkit.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Projects that the editor saved, from 4.22 to 5.6. */
class RealProjectsTest {
    @TempDir
    Path out;

    @ParameterizedTest
    @CsvSource({"GASDocumentation, 21, 6", "RPGZelda, 27, 17", "Cog, 39, 17", "Narxim, 38, 18"})
    void everyEffectComesInAndCheckHasNoComplaint(String name, int effects, int abilities) throws IOException {
        Imported imported = Imported.of(RealData.unrealProject(name), out);

        assertThat(imported.summary().effects()).isEqualTo(effects);
        assertThat(imported.summary().abilities()).isEqualTo(abilities);
        assertThat(imported.summary().leftOut()).allMatch(LeftOut::partly);
        assertThat(RulesReader.read(out.resolve("rules.yaml")).warnings()).isEmpty();

        assertThat(imported.summary().forHealth()).isNotEmpty();
        Path additions = out.resolve("additions.yaml");
        Files.writeString(additions, Files.readString(additions).replaceAll("(?m)^# (?![A-Za-z]+ )", ""));
        assertThat(imported.rules().getExecutions()).anyMatch(execution -> !execution.getReported());
        assertThat(Imported.of(RealData.unrealProject(name), out).yaml()).isEqualTo(imported.yaml());
    }

    @Test
    void gasDocumentationPlaysAsItsAuthorDescribes() throws IOException {
        Imported.of(RealData.unrealProject("GASDocumentation"), out).passes("""
                - {t: 0, type: spawn, actor: hero, attributes: {Mana: 100, Health: 50, HealthRegenRate: 1}}
                - {type: apply, effect: GE_PassiveArmor, target: hero, stacks: 3}
                - {type: apply, effect: GE_PassiveArmor, target: hero}
                - {type: apply, effect: GE_PassiveArmor, target: hero}
                - {type: expect, actor: hero, stacks: {GE_PassiveArmor: 4}, current: {Armor: 40}}

                - {type: apply, effect: GE_MeteorStun, target: hero}
                - {type: expect, actor: hero, remaining: {GE_MeteorStun: 2}, tags: {State.Debuff.Stun: 1}}
                - {t: 2, type: expect, actor: hero, tags: {State.Debuff.Stun: 0}}

                - {type: grant, actor: hero, add: [GA_Meteor_BP]}
                - {type: activate, actor: hero, ability: GA_Meteor_BP}
                - {type: expect, actor: hero, current: {Mana: 70}}
                - {t: 6.5, type: activate, actor: hero, ability: GA_Meteor_BP, refused: cooldown}
                - {t: 7, type: activate, actor: hero, ability: GA_Meteor_BP}

                - {t: 10, type: apply, effect: GE_HealthRegen, source: hero, target: hero}
                - {t: 12.5, type: tag, actor: hero, add: [State.Dead]}
                - {t: 20, type: expect, actor: hero, current: {Health: 53}}
                """);
    }

    @Test
    void anHonestRecordingGivesNoFindingAndALongStunGivesOne() throws IOException {
        Imported.of(RealData.unrealProject("GASDocumentation"), out).passes("""
                - {t: 0, type: spawn, actor: hero, attributes: {Health: 90, MaxHealth: 100, Mana: 100, Stamina: 100, Armor: 15}}
                - type: apply
                  effect: GE_HealthManaStaminaVolume
                  target: hero
                  writes: [{attribute: Health, magnitude: 20}, {attribute: Mana, magnitude: 20}, {attribute: Stamina, magnitude: 20}]
                  changes: [{attribute: Health, base: 100}]
                - type: apply
                  effect: GE_GunDamage
                  target: hero
                  writes: [{attribute: Damage, magnitude: 8.7}]
                  changes: [{attribute: Health, base: 91.3}]
                - {type: tag, actor: hero, add: [Declared.In.Cpp]}
                - {type: apply, effect: GE_MeteorStun, target: hero, handle: a, duration: 2, grantTags: [State.Debuff.Stun]}
                - {type: expect, findings: {mismatch: 0, wrong-magnitude: 0, wrong-duration: 0, illegal-effect: 0, needs-game: 0}}
                - {type: apply, effect: GE_MeteorStun, target: hero, handle: b, duration: 9, grantTags: [State.Debuff.Stun]}
                - {type: expect, findings: {wrong-duration: 1}}
                start: {authority: game}
                """);
    }

    @Test
    void narximsCurvesEqualTheirSources() throws IOException {
        Path project = RealData.unrealProject("Narxim");
        Rules imported = Imported.of(project, out).rules();
        for (String table : List.of("Attributes_Player", "Global")) {
            Path source =
                    project.resolve("Content/CSV/Source/" + table + ".csv").toAbsolutePath();
            Path rules = Files.writeString(
                    out.resolve("source.yaml"), "aggregation: unreal\ninclude: [{curves: '" + source + "'}]");
            assertThat(RulesReader.read(rules).rules().getCurves()).isNotEmpty().allSatisfy(curve -> assertThat(
                            imported.getCurves())
                    .filteredOn(found -> List.of(curve.getName(), table + "." + curve.getName())
                            .contains(found.getName()))
                    .singleElement()
                    .usingRecursiveComparison()
                    .ignoringFields("name")
                    .isEqualTo(curve));
        }
    }
}
