package effectledger.formats.unreal.importer;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Fields.richCurve;
import static effectledger.testkit.unreal.Fields.scalable;
import static effectledger.testkit.unreal.Fields.simpleCurve;
import static effectledger.testkit.unreal.Stored.stored;
import static effectledger.testkit.unreal.TestProject.classOf;
import static effectledger.testkit.unreal.TestProject.objectOf;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.Rules;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Fields.RichKey;
import effectledger.testkit.unreal.Stored;
import effectledger.testkit.unreal.TestProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NamesAndTablesTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void create() {
        project = new TestProject(folder, Engine.UE_5_5);
    }

    @Test
    void twinsAreToldApart() {
        project.curveTable("/Game/Bow", Map.of("Damage", simpleCurve(1, 10), "Range", simpleCurve(1, 9)));
        project.curveTable("/Game/Sword", Map.of("damage", simpleCurve(1, 5)));
        project.asset(
                "/Game/All",
                "CompositeCurveTable",
                stored().objects("ParentTables", objectOf("/Game/Bow"), objectOf("/Game/Sword")));
        project.effect(
                "/Game/GE_Hit",
                modifiers(modifier("Vitals.Health", "AddBase", magnitude(scalable(1, "/Game/All", "Damage")))));
        project.blueprint("/Extra/ge_hit", classOf("/Game/GE_Hit"), stored());

        Imported imported = Imported.of(project);

        assertThat(imported.under("/Game/GE_Hit")).contains("{curve: Sword.damage}");
        assertThat(imported.under("/Extra/ge_hit")).isEqualTo("extends: /Game/GE_Hit\n");
        assertThat(imported.yaml()).contains("  Bow.Damage: {keys: {1: 10}}", "  Range: {keys: {1: 9}}");
    }

    @Test
    void attributesOfOneNameAreCheckedOnceThePluginKnowsOfThem() {
        project.effect("/Game/GE_Heal", adds("Vitals.Health", 5));
        project.effect("/Game/GE_Repair", adds("Vehicle.Health", 5));
        Imported unlisted = Imported.of(project);
        assertThat(unlisted.summary().sharedAttributes()).containsExactly("Health");
        assertThat(unlisted.under("GE_Repair")).contains("attribute: Vehicle_Health", "reported: true");

        project.text(
                "Config/DefaultGame.ini",
                "[/Script/EffectLedger.EffectLedgerSettings]\r\n+SharedAttributeNames=Health\r\n");
        Imported listed = Imported.of(project);
        assertThat(listed.summary().leftOut()).isEmpty();
        assertThat(listed.under("GE_Heal")).contains("attribute: Vitals_Health");
    }

    @Test
    void whatWasRenamedSinceAnAssetWasSavedHasItsPresentName() {
        project.text("Config/DefaultEngine.ini", """
                [CoreRedirects]
                +ClassRedirects=(OldName="/Script/Game.OldSet",NewName="/Script/Game.Vitals")
                +PropertyRedirects=(OldName="/Script/Game.Vitals.HP",NewName="/Script/Game.Vitals.Health")
                """);
        project.text("Config/DefaultGameplayTags.ini", "+GameplayTagRedirects=(OldTagName=\"Old\",NewTagName=\"New\")");
        project.effect("/Game/GE_Old", adds("OldSet.HP", 5).and(added("InheritableGameplayEffectTags", "Old")));
        project.effect("/Game/GE_New", adds("Vitals.Health", 5).and(added("InheritableGameplayEffectTags", "New")));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_Old")).isEqualTo(imported.under("GE_New")).contains("attribute: Health,");
    }

    @Test
    void tagsComeFromConfigFilesAndTables() {
        project.text("Config/DefaultGameplayTags.ini", "+GameplayTagList=(Tag=\"From.Config\",DevComment=\"\")");
        project.effect("/Extra/GE_Any", added("InheritableGameplayEffectTags", "From.Asset", "null"));
        project.text("Plugins/Extra/Config/Tags/Extra.ini", "GameplayTagList=(Tag=\"From.Plugin\")");
        project.dataTable(
                "/Game/Tags",
                "/Script/GameplayTags.GameplayTagTableRow",
                Map.of("0", stored().name("Tag", "From.Table")));
        project.dataTable("/Game/Items", "/Script/Game.Item", Map.of("0", stored().name("Tag", "Not.A.Tag")));

        assertThat(Imported.of(project).rules().getTags())
                .containsExactly("From.Asset", "From.Config", "From.Plugin", "From.Table", "null");
    }

    @Test
    void startingValuesAreBasesWhereTheyAgreeAndArchetypesWhereTheyDiffer() {
        String row = "/Script/GameplayAbilities.AttributeMetaData";
        Stored hundred = stored().number("BaseValue", 100).number("MaxValue", 1);
        project.dataTable("/Game/Hero", row, Map.of("Vitals.Health", hundred, "Vitals.Mana", hundred));
        project.dataTable("/Game/Minion", row, Map.of("Vitals.Health", stored().number("BaseValue", 20)));
        project.blueprint(
                "/Game/BP_Set",
                "/Script/GameplayAbilities.AttributeSet",
                stored().struct("Rage", "GameplayAttributeData", hundred));

        assertThat(Imported.of(project).yaml()).contains("""
                attributes:
                  Health: {set: Vitals, reported: true}
                  Mana: {set: Vitals, base: 100, reported: true}
                  Rage: {set: BP_Set, base: 100, reported: true}

                archetypes:
                  Hero: {attributes: {Health: 100}}
                  Minion: {attributes: {Health: 20}}
                """);
    }

    @Test
    void aCubicCurveKeepsItsTangents() throws IOException {
        project.curveTable(
                "/Game/Numbers",
                Map.of(
                        "Ramp",
                        richCurve(
                                new RichKey(2, 0, 0, 0, 9, 8),
                                new RichKey(1, 0, 2, 10, 4, 9),
                                new RichKey(0, 0, 3, 20, 9, 9))));
        project.effect(
                "/Game/GE_Set",
                modifiers(modifier("Stats.Power", "Override", magnitude(scalable(1, "/Game/Numbers", "Ramp")))));

        // Halfway along a Bezier: (y0 + y1) / 2 + dx * (leave - arrive) / 8.
        Imported.of(project).passes("""
                - {t: 0, type: spawn, actor: a}
                - {type: apply, effect: GE_Set, target: a, level: 1}
                - {type: expect, actor: a, current: {Power: 6}, within: 0.0001}
                - {type: apply, effect: GE_Set, target: a, level: 2.5}
                - {type: expect, actor: a, current: {Power: 10}}
                """);
    }

    @ParameterizedTest
    @EnumSource(Engine.class)
    void aCurveTableIsReadWhicheverVersionSavedIt(Engine engine) {
        project.savedBy(engine)
                .curveTable(
                        "/Game/Numbers",
                        Map.of("Ramp", richCurve(new RichKey(0, 0, 1, 10, 0, 0), new RichKey(0, 0, 2, 30, 0, 0))));

        assertThat(Imported.of(project).yaml()).contains("Ramp: {keys: {1: 10, 2: 30}}");
    }

    @Test
    void assetsAreFollowedToWhereConfigFilesMovedThem() {
        project.text("Config/DefaultEngine.ini", """
        [CoreRedirects]
        +PackageRedirects=(OldName="/Combat",NewName="/CombatCore",MatchSubstring=true)
        +PackageRedirects=(OldName="/Game/Old/GE_Base",NewName="/CombatCore/GE_Base")
        +ClassRedirects=(OldName="/Game/GE_First.GE_First_C",NewName="/CombatCore/GE_Base.GE_Base_C")
        """);
        project.effect("/CombatCore/GE_Base", lasts(3));
        project.blueprint("/Game/GE_A", TestProject.classOf("/Combat/GE_Base"), stored());
        project.blueprint("/Game/GE_B", TestProject.classOf("/Game/Old/GE_Base"), stored());
        project.blueprint("/Game/GE_C", TestProject.classOf("/Game/GE_First"), stored());

        Imported imported = Imported.of(project);

        assertThat(List.of("GE_A", "GE_B", "GE_C")).map(imported::under).containsOnly("extends: GE_Base\n");
    }

    @Test
    void anExecutionWhoseModuleWasRenamedIsStillOne() {
        for (String module : List.of("Template", "Game")) {
            project.effect(
                    "/Game/GE_" + module,
                    stored().structs(
                                    "Executions",
                                    "GameplayEffectExecutionDefinition",
                                    stored().object("CalculationClass", "/Script/" + module + ".Strike")));
        }

        assertThat(Imported.of(project).yaml()).contains("executions:\n  Strike: {reported: true}\n\n");
    }

    @Test
    void namesMayBeInAnyScriptAndConfigFilesInUtf16() throws IOException {
        Files.write(
                project.text("Config/DefaultGameplayTags.ini", ""),
                "\ufeff+GameplayTagList=(Tag=\"状态.眩晕\",DevComment=\"a, (b)\")\r\n".getBytes(StandardCharsets.UTF_16LE));
        project.effect(
                "/Game/GE_Odd",
                adds("Vitals.Max Health: 最大", 5).and(added("InheritableGameplayEffectTags", "yes", "1.5", "A-b #c")));

        Rules rules = Imported.of(project).rules();

        assertThat(rules.getTags()).containsExactly("1.5", "A-b #c", "yes", "状态.眩晕");
        assertThat(rules.getAttributes().get(0).getName()).isEqualTo("Max Health: 最大");
    }
}
