package effectledger.formats.unreal.importer;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.capture;
import static effectledger.testkit.unreal.Fields.infinite;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Fields.operation;
import static effectledger.testkit.unreal.Fields.query;
import static effectledger.testkit.unreal.Fields.requirements;
import static effectledger.testkit.unreal.Fields.richCurve;
import static effectledger.testkit.unreal.Fields.scalable;
import static effectledger.testkit.unreal.Fields.simpleCurve;
import static effectledger.testkit.unreal.Fields.tag;
import static effectledger.testkit.unreal.Stored.stored;
import static effectledger.testkit.unreal.TestProject.classOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.schemas.AbilityRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Rules;
import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Fields.RichKey;
import effectledger.testkit.unreal.Stored;
import effectledger.testkit.unreal.TestProject;
import effectledger.testkit.unreal.TestProject.Component;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What no asset shows is left to the game, with the reason. */
class GameCodeTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void create() {
        project = new TestProject(folder, Engine.UE_5_6);
    }

    @Test
    void aCppParentOrAnOwnComponentLeavesAnEffectUncheckedUntilItIsTrusted() {
        project.blueprint("/Game/Buff", "/Script/Game.Aura", lasts(3));
        project.blueprint("/Game/Empty", "/Script/Game.Aura", stored());
        project.blueprint("/Game/Door", "/Script/Game.Prop", stored().integer("Modifiers", 2));
        project.effect("/Game/GE_Turns", stored(), new Component("/Script/Game.Turns", stored()));
        project.blueprint("/Game/BP_Icon", "/Script/GameplayAbilities.GameplayEffectUIData", stored());
        project.effect("/Game/GE_Shown", stored(), new Component(classOf("/Game/BP_Icon"), stored()));

        Imported imported = Imported.of(project);

        assertThat(imported.rules().getEffects())
                .extracting(EffectRule::getName, EffectRule::getReported)
                .containsExactly(
                        tuple("Buff", true), tuple("Empty", true), tuple("GE_Shown", false), tuple("GE_Turns", true));
        assertThat(imported.summary().gameClasses()).containsExactly("Aura", "Turns");
        assertThat(Imported.of(project, "Aura", "turns").summary().whole()).isEqualTo(4);
        assertThatThrownBy(() -> Imported.of(project, "UAura")).hasMessageContaining("Did you mean \"Aura\"?");
    }

    @Test
    void aMagnitudeThatRulesCannotWorkOutIsReported() {
        project.curveTable(
                "/Game/Numbers",
                Map.of(
                        "Weighted", richCurve(new RichKey(2, 3, 0, 0, 0, 1), new RichKey(2, 3, 1, 5, 1, 0)),
                        "Endless", simpleCurve(0, 0, 1, 1).name("PostInfinityExtrap", "RCCE_Linear")));
        Map<String, Stored> magnitudes = Map.of(
                "Code",
                        magnitude(
                                "CustomCalculationClass",
                                "CustomMagnitude",
                                stored().object("CalculationClassMagnitude", "/Script/Game.Code")),
                "registry",
                        magnitude(
                                scalable(1).struct("RegistryType", "DataRegistryType", stored().name("Name", "Stats"))),
                "Weighted", magnitude(scalable(1, "/Game/Numbers", "Weighted")),
                "Endless", magnitude(scalable(1, "/Game/Numbers", "Endless")),
                "Gone", magnitude(scalable(1, "/Game/Gone", "Row")),
                "finite", magnitude(Float.NaN));
        magnitudes.forEach((name, magnitude) ->
                project.effect("/Game/GE_" + name, modifiers(modifier("Vitals.Health", "AddBase", magnitude))));

        Imported imported = Imported.of(project);

        assertThat(magnitudes.keySet()).allSatisfy(name -> {
            assertThat(imported.under("GE_" + name)).contains("magnitude: {reported: true}");
            assertThat(imported.why("GE_" + name)).contains(name);
        });
        assertThat(imported.why("Weighted")).contains("weighted tangents");
    }

    @Test
    void whatRulesCannotSayIsNeverGuessed() {
        project.effect(
                "/Game/GE_Exact",
                stored(),
                Component.of(
                        "TargetTagRequirements",
                        requirements("ApplicationTagRequirements", query("TagQuery", "A", 0, 1, 7, 1, 0))));
        project.effect("/Game/GE_Later", stored(), Component.of("AssetTags", stored().flag("bOfALaterEngine", true)));
        project.effect(
                "/Game/GE_Gated",
                stored(),
                Component.of("CustomCanApply", stored().objects("ApplicationRequirements", "/Script/Game.Gate")));
        project.effect(
                "/Game/GE_Ward",
                infinite(),
                Component.of("TargetTags", added("InheritableGrantedTagsContainer", "Buff.Ward")),
                Component.of(
                        "Immunity",
                        stored().structs(
                                        "ImmunityQueries",
                                        "GameplayEffectQuery",
                                        stored().object("EffectDefinition", classOf("/Game/GE_Exact")),
                                        query("EffectTagQuery", "Buff", 0, 1, 1, 1, 0),
                                        query("EffectTagQuery", "Debuff", 0, 1, 1, 1, 0))));
        project.effect("/Game/GE_Zero", lasts(0));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_Exact")).isEqualTo("reported: true\n");
        assertThat(imported.why("GE_Later")).contains("unchecked", "bOfALaterEngine");
        assertThat(imported.under("GE_Gated")).isEqualTo("chance: {reported: true}\n");
        assertThat(imported.under("GE_Ward")).contains("immuneTo: {any: [Debuff]}");
        assertThat(imported.why("GE_Ward")).contains("by class", "asset tag Buff");
        assertThat(imported.under("GE_Zero")).isEqualTo("duration: {reported: true}\n");
    }

    @Test
    void aPeriodThatFollowsACurveIsCheckedUnlessItMayBeZero() {
        project.curveTable("/Game/Periods", Map.of("Fast", simpleCurve(1, 1, 5, 0.5f), "Off", simpleCurve(1, 0, 5, 1)));
        for (String row : List.of("Fast", "Off")) {
            project.effect(
                    "/Game/GE_" + row, infinite().struct("Period", "ScalableFloat", scalable(1, "/Game/Periods", row)));
        }

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_Fast")).isEqualTo("duration: infinite\nperiod: {curve: Fast}\n");
        assertThat(imported.why("GE_Off")).contains("unchecked", "period may be 0");
    }

    @Test
    void aModifierThatAsksForAnAbilitysTagIsUnchecked() {
        project.blueprint("/Game/GA_Fireball", TestProject.ABILITY, stored().tags("AbilityTags", "Ability.Fire"));
        project.effect(
                "/Game/GE_Hit",
                modifiers(modifier("Vitals.Health", "AddBase", magnitude(-1))
                        .and(requirements("SourceTags", stored().tags("RequireTags", "Ability")))));

        assertThat(Imported.of(project).why("GE_Hit")).contains("unchecked", "an ability's tag");
    }

    @Test
    void anInstantModifiersTagsAreReliedOnFromUnreal54() {
        project.savedBy(Engine.UE_4_27)
                .effect(
                        "/Game/GE_Hit",
                        modifiers(modifier("Vitals.Health", "Additive", magnitude(-1))
                                .and(requirements("TargetTags", stored().tags("IgnoreTags", "Immune")))));
        assertThat(Imported.of(project).under("GE_Hit")).contains("reported: true");

        project.text("Game.uproject", "{\"EngineAssociation\": \"5.4\"}");
        assertThat(Imported.of(project).under("GE_Hit")).doesNotContain("reported");
    }

    @Test
    void importingAgainChangesNothingAndAFilledInExecutionCounts() throws IOException {
        project.effect("/Game/GE_Heal", adds("Vitals.Health", 5));
        project.effect(
                "/Game/GE_Shot",
                stored().structs(
                                "Executions",
                                "GameplayEffectExecutionDefinition",
                                stored().object("CalculationClass", "/Script/Game.Strike")
                                        .tags("PassedInTags", "Damage.Fire")
                                        .structs(
                                                "CalculationModifiers",
                                                "Scoped",
                                                operation("Additive", magnitude(7))
                                                        .struct(
                                                                "CapturedAttribute",
                                                                "Capture",
                                                                capture("Vitals.Power", "Source")),
                                                operation("Additive", magnitude(3))
                                                        .symbol("AggregatorType", "E", "Transient")
                                                        .struct(
                                                                "TransientAggregatorIdentifier",
                                                                "GameplayTag",
                                                                tag("Data.Bonus")))));
        Imported first = Imported.of(project);
        assertThat(first.why("GE_Shot")).contains("Strike is reported");

        Path additions = Path.of(first.summary().additions());
        String written = String.join("\n", first.summary().forHealth()) + """

                executions:
                  Strike:
                    outputs: [{attribute: Damage, value: "(source.Power + variable('Data.Bonus')) * (1 + passedIn('Damage.Fire'))"}]
                """;
        Files.writeString(additions, written);
        Imported second = Imported.of(project);

        assertThat(second.yaml()).isEqualTo(first.yaml());
        assertThat(additions).hasContent(written);
        assertThat(second.summary().leftOut()).isEmpty();
        assertThat(second.summary().forHealth()).isEmpty();
        second.passes("""
                - {t: 0, type: spawn, actor: orc, attributes: {Health: 100}}
                - {type: apply, effect: GE_Shot, source: orc, target: orc}
                - {type: expect, actor: orc, current: {Health: 80}, findings: {needs-game: 0}}
                """);
    }

    @Test
    void whatHasNoKeyIsNamed() {
        project.blueprint(
                "/Game/GA_Dash",
                TestProject.ABILITY,
                stored().tags("ActivationOwnedTags", "Dashing")
                        .tags("TargetBlockedTags", "Dead")
                        .tags("CancelAbilitiesWithTag"));
        project.effect("/Game/GE_Later", stored().flag("bOfALaterEngine", true));
        project.effect(
                "/Game/GE_Aura",
                infinite(),
                Component.of(
                        "AdditionalEffects",
                        stored().structs(
                                        "OnApplicationGameplayEffects",
                                        "ConditionalGameplayEffect",
                                        stored().object("EffectClass", classOf("/Game/GE_Later"))
                                                .symbol("RemovalPolicy", "E", "RemoveGrantedEffectOnEnd"))),
                Component.of(
                        "Abilities",
                        stored().structs(
                                        "GrantAbilityConfigs",
                                        "GameplayAbilitySpecConfig",
                                        stored().object("Ability", classOf("/Game/GA_Dash"))
                                                .symbol("RemovalPolicy", "E", "DoNothing"))));

        Imported imported = Imported.of(project);

        assertThat(imported.why("GA_Dash"))
                .contains("ActivationOwnedTags", "TargetBlockedTags")
                .doesNotContain("Cancel");
        assertThat(imported.why("GE_Later")).contains("bOfALaterEngine");
        assertThat(imported.why("GE_Aura")).contains("GE_Later outlives it", "GA_Dash goes with it");
        assertThat(imported.rules().getEffects()).noneMatch(EffectRule::getReported);
    }

    @Test
    void aCppParentsTagsAreKeptAndWhatOnlyItCouldMakeLastIsNamed() {
        project.blueprint(
                "/Game/GE_Wait",
                "/Script/Game.Cooldown",
                added("InheritableGameplayEffectTags", "Of.Parent"),
                Component.of("AssetTags", stored()),
                Component.of("TargetTags", added("InheritableGrantedTagsContainer", "Waiting")));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_Wait")).isEqualTo("tags: [Of.Parent]\nreported: true\n");
        assertThat(imported.why("GE_Wait")).contains("settings for a lasting effect are left out");
    }

    @Test
    void aClassThatOnlyAppliesAnEffectIsNotOne() {
        project.blueprint("/Game/BTT_Stun", "/Script/Game.BTTask_ApplyGameplayEffect", stored());
        project.blueprint("/Game/GE_Blank", "/Script/Game.MyGameplayEffect", stored());

        assertThat(Imported.of(project).rules().getEffects())
                .map(EffectRule::getName)
                .containsExactly("GE_Blank");
    }

    @Test
    void aClassWhoseCppParentHasAnyNameIsKnownByWhatItsFileHolds() {
        project.blueprint("/Game/Gun", "/Script/Game.FireGun", stored().name("MemberName", "K2_ActivateAbility"));
        project.blueprint("/Game/Roll", "/Script/Game.Dodge", stored().tags("ActivationRequiredTags", "Grounded"));
        project.blueprint("/Game/Cure", "/Script/Game.Cleanse", added("RemoveGameplayEffectsWithTags", "Poison"));
        project.blueprint("/Game/Door", "/Script/Game.Prop", stored().tags("AbilityTags", "Open"));

        Rules rules = Imported.of(project).rules();

        assertThat(rules.getAbilities()).map(AbilityRule::getName).containsExactly("Gun", "Roll");
        assertThat(rules.getEffects()).map(EffectRule::getName).containsExactly("Cure");
    }

    @Test
    void durationsAreReportedOnceAnEffectCanStretchThem() {
        project.effect("/Game/GE_Stun", lasts(2));
        project.effect("/Game/GE_Tenacity", infinite().and(adds("AbilitySystemComponent.IncomingDuration", -1)));

        assertThat(Imported.of(project).under("GE_Stun")).isEqualTo("duration: {reported: true}\n");
    }

    @Test
    void anExecutionWithNoClassStillAppliesItsEffects() throws IOException {
        project.effect("/Game/GE_Heal", adds("Vitals.Health", 5));
        project.effect(
                "/Game/GE_Pulse",
                lasts(2).struct("Period", "ScalableFloat", scalable(1))
                        .structs(
                                "Executions",
                                "GameplayEffectExecutionDefinition",
                                stored().structs(
                                                "ConditionalGameplayEffects",
                                                "ConditionalGameplayEffect",
                                                stored().object("EffectClass", classOf("/Game/GE_Heal")))));

        Imported imported = Imported.of(project);

        assertThat(imported.summary().leftOut()).isEmpty();
        imported.passes("""
        - {t: 0, type: spawn, actor: orc}
        - {type: apply, effect: GE_Pulse, target: orc}
        - {t: 5, type: expect, actor: orc, current: {Health: 15}}
        """);
    }
}
