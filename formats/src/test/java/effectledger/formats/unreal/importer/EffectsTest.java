package effectledger.formats.unreal.importer;

import static effectledger.testkit.unreal.Fields.added;
import static effectledger.testkit.unreal.Fields.adds;
import static effectledger.testkit.unreal.Fields.capture;
import static effectledger.testkit.unreal.Fields.infinite;
import static effectledger.testkit.unreal.Fields.lasts;
import static effectledger.testkit.unreal.Fields.magnitude;
import static effectledger.testkit.unreal.Fields.modifier;
import static effectledger.testkit.unreal.Fields.modifiers;
import static effectledger.testkit.unreal.Fields.query;
import static effectledger.testkit.unreal.Fields.requirements;
import static effectledger.testkit.unreal.Fields.row;
import static effectledger.testkit.unreal.Fields.scalable;
import static effectledger.testkit.unreal.Fields.simpleCurve;
import static effectledger.testkit.unreal.Fields.tag;
import static effectledger.testkit.unreal.Stored.stored;
import static effectledger.testkit.unreal.TestProject.ABILITY;
import static effectledger.testkit.unreal.TestProject.classOf;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.unreal.Engine;
import effectledger.testkit.unreal.Stored;
import effectledger.testkit.unreal.TestProject;
import effectledger.testkit.unreal.TestProject.Component;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What each field of an effect or an ability becomes. */
class EffectsTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void create() {
        project = new TestProject(folder, Engine.UE_5_6);
    }

    @ParameterizedTest
    @EnumSource
    void everyVersionGivesTheSameRules(Engine engine) {
        TestProject saved = project.savedBy(engine);
        Stored burn = lasts(4.1)
                .struct("Period", "ScalableFloat", scalable(0.1))
                .flag("bExecutePeriodicEffectOnApplication", false)
                .symbol("PeriodicInhibitionPolicy", "E", "ResetPeriod")
                .symbol("StackingType", "E", "AggregateBySource")
                .integer("StackLimitCount", 3)
                .and(modifiers(
                        modifier("Vitals.Health", "Additive", magnitude(scalable(-2, "/Game/Numbers", "Ramp")))));
        Stored alive = requirements("OngoingTagRequirements", stored().tags("IgnoreTags", "State.Dead"));
        if (engine.since(Engine.UE_5_3)) {
            saved.effect(
                    "/Extra/GE_Brûlure_2",
                    burn.and(added("InheritableOwnedTagsContainer", "State.Stale")),
                    Component.of("TargetTags", added("InheritableGrantedTagsContainer", "State.Burning")),
                    Component.of("TargetTagRequirements", alive));
        } else {
            saved.effect(
                    "/Extra/GE_Brûlure_2",
                    burn.and(added("InheritableOwnedTagsContainer", "State.Burning"))
                            .and(alive));
        }
        saved.curveTable("/Game/Numbers", Map.of("Ramp", simpleCurve(1, 0.3f, 5, 60)));

        Imported imported = Imported.of(saved);

        assertThat(imported.summary().leftOut()).isEmpty();
        assertThat(imported.yaml())
                .contains("  Ramp: {keys: {1: 0.3, 5: 60}}", "  Health: {set: Vitals, reported: true}");
        assertThat(imported.under("\"GE_Brûlure_2\"")).isEqualTo("""
                duration: 4.1
                period: 0.1
                executeOnApplication: false
                onResume: reset
                stacking: {by: source, limit: 3}
                grantTags: [State.Burning]
                requireOngoing: {none: [State.Dead]}
                modifiers:
                  - {attribute: Health, op: AddBase, magnitude: {value: -2, curve: Ramp}}
                """);
    }

    @Test
    void theOldFieldsAndTheComponentsMeanTheSame() {
        project.effect("/Game/GE_Next", stored());
        project.blueprint("/Game/GA_Roar", ABILITY, stored());
        String next = classOf("/Game/GE_Next");
        Stored conditional = stored().object("EffectClass", next).tags("RequiredSourceTags", "Race.Orc");
        Stored granted = stored().object("Ability", classOf("/Game/GA_Roar"));
        Stored poisons = query("OwningTagQuery", "Debuff.Poison", 0, 1, 1, 1, 0);
        Stored chance = stored().struct("ChanceToApplyToTarget", "ScalableFloat", scalable(0.25));
        Stored blocked = added("InheritableBlockedAbilityTagsContainer", "Ability.Spell");
        Stored needs = requirements("ApplicationTagRequirements", stored().tags("RequireTags", "Race"))
                .and(requirements("RemovalTagRequirements", stored().tags("RequireTags", "State.Wet")));
        project.savedBy(Engine.UE_4_27)
                .effect(
                        "/Game/GE_Old",
                        infinite()
                                .and(chance)
                                .and(blocked)
                                .and(needs)
                                .and(added("InheritableGameplayEffectTags", "Buff"))
                                .and(added("RemoveGameplayEffectsWithTags", "Debuff.Poison"))
                                .and(requirements(
                                        "GrantedApplicationImmunityTags", stored().tags("RequireTags", "Race.Undead")))
                                .struct("GrantedApplicationImmunityQuery", "GameplayEffectQuery", poisons)
                                .structs("GrantedAbilities", "GameplayAbilitySpecDef", granted)
                                .structs("ConditionalGameplayEffects", "ConditionalGameplayEffect", conditional)
                                .objects("RoutineExpirationEffectClasses", next)
                                .objects("PrematureExpirationEffectClasses", next));
        project.effect(
                "/Game/GE_New",
                infinite(),
                Component.of("ChanceToApply", chance),
                Component.of("BlockAbilityTags", blocked),
                Component.of("TargetTagRequirements", needs),
                Component.of("AssetTags", added("InheritableAssetTags", "Buff")),
                Component.of(
                        "RemoveOther", stored().structs("RemoveGameplayEffectQueries", "GameplayEffectQuery", poisons)),
                Component.of(
                        "Immunity",
                        stored().structs(
                                        "ImmunityQueries",
                                        "GameplayEffectQuery",
                                        poisons,
                                        query("SourceAggregateTagQuery", "Race.Undead", 0, 1, 2, 1, 0))),
                Component.of(
                        "Abilities", stored().structs("GrantAbilityConfigs", "GameplayAbilitySpecConfig", granted)),
                Component.of(
                        "AdditionalEffects",
                        stored().structs("OnApplicationGameplayEffects", "ConditionalGameplayEffect", conditional)
                                .objects("OnCompleteNormal", next)
                                .objects("OnCompletePrematurely", next)));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_New")).isEqualTo(imported.under("GE_Old")).isEqualTo("""
                duration: infinite
                tags: [Buff]
                requireToApply: {all: [Race]}
                removeWhen: {all: [State.Wet]}
                chance: 0.25
                immuneTo: {any: [Debuff.Poison]}
                immuneToSource: {all: [Race.Undead]}
                grantAbilities: [GA_Roar]
                blockAbilities: {any: [Ability.Spell]}
                removeEffects: {any: [Debuff.Poison]}
                onApply:
                  - {effect: GE_Next, when: {source: [Race.Orc]}}
                onExpire: [GE_Next]
                onRemove: [GE_Next]
                """);
    }

    @Test
    void everyKindOfMagnitudeAndEveryStackingField() {
        project.effect("/Game/GE_Burst", stored());
        project.curveTable("/Game/Numbers", Map.of("Ramp", simpleCurve(1, 2)));
        Stored based = stored().struct(
                        "BackingAttribute",
                        "Capture",
                        capture("Stats.Power", "Source").flag("bSnapshot", true))
                .symbol("AttributeCalculationType", "E", "AttributeMagnitudeEvaluatedUpToChannel")
                .symbol("FinalChannel", "E", "Channel1")
                .tags("SourceTagFilter", "Buff")
                .struct("AttributeCurve", "CurveTableRowHandle", row("/Game/Numbers", "ramp"))
                .struct("Coefficient", "ScalableFloat", scalable(0.5))
                .struct("PostMultiplyAdditiveValue", "ScalableFloat", scalable(1, "/Game/Numbers", "Ramp"));
        project.effect(
                "/Game/GE_All",
                lasts(5).struct("MaxDurationMagnitude", "GameplayEffectModifierMagnitude", magnitude(20))
                        .symbol("StackingType", "E", "AggregateByTarget")
                        .integer("StackLimitCount", 2)
                        .symbol("StackDurationRefreshPolicy", "E", "ExtendDuration")
                        .symbol("StackPeriodResetPolicy", "E", "NeverReset")
                        .symbol("StackExpirationPolicy", "E", "RefreshDuration")
                        .flag("bFactorInStackCount", false)
                        .objects("OverflowEffects", classOf("/Game/GE_Burst"))
                        .flag("bDenyOverflowApplication", true)
                        .flag("bClearStackOnOverflow", true)
                        .and(modifiers(
                                modifier(
                                        "Stats.Armor",
                                        "Multiplicitive",
                                        magnitude("AttributeBased", "AttributeBasedMagnitude", based)),
                                modifier(
                                                "Stats.Armor",
                                                "Division",
                                                magnitude(
                                                        "SetByCaller",
                                                        "SetByCallerMagnitude",
                                                        stored().struct("DataTag", "GameplayTag", tag("Data.Slow"))))
                                        .struct(
                                                "EvaluationChannelSettings",
                                                "Settings",
                                                stored().symbol("Channel", "E", "Channel2")),
                                modifier("Stats.Armor", "AddFinal", magnitude(1))
                                        .and(requirements(
                                                "TargetTags",
                                                stored().tags("RequireTags", "A")
                                                        .and(query(
                                                                "TagQuery", "B C", 0, 1, 4, 2, 2, 1, 0, 3, 1, 1)))))));

        assertThat(Imported.of(project).under("GE_All")).isEqualTo("""
                duration: 5
                maxDuration: 20
                stacking:
                  limit: 2
                  duration: extend
                  period: keep
                  expiry: refresh
                  scale: false
                  overflow: {effects: [GE_Burst], deny: true, clear: true}
                modifiers:
                  - attribute: Armor
                    op: MultiplyAdditive
                    magnitude:
                      attribute: Power
                      from: source
                      snapshot: true
                      use: channel
                      channel: 1
                      sourceFilter: [Buff]
                      curve: Ramp
                      coefficient: 0.5
                      postAdd: {curve: Ramp}
                  - {attribute: Armor, op: DivideAdditive, magnitude: {setByCaller: Data.Slow}, channel: 2}
                  - {attribute: Armor, op: AddFinal, magnitude: 1, when: {target: {all: [A, {any: [{all: [B]}, {none: [C]}]}]}}}
                """);
    }

    @Test
    void aChildSaysOnlyHowItDiffersWhicheverVersionSavedItsParent() {
        project.savedBy(Engine.UE_4_22)
                .effect(
                        "/Game/GE_Base",
                        lasts(1).and(added("InheritableOwnedTagsContainer", "State.Stun", "State.Slow.Heavy"))
                                .and(requirements(
                                        "ApplicationTagRequirements", stored().tags("IgnoreTags", "State.Dead"))));
        project.redirector("/Game/Old/GE_Base", "/Game/GE_Base");
        Stored changes = stored().tags("CombinedTags", "Stale")
                .tags("Added", "State.Mute")
                .tags("Removed", "State.Slow");
        project.blueprint(
                "/Game/GE_Child",
                classOf("/Game/Old/GE_Base"),
                stored(),
                Component.of("TargetTags", stored().struct("InheritableGrantedTagsContainer", "Inherited", changes)),
                Component.of(
                        "TargetTagRequirements",
                        requirements("ApplicationTagRequirements", stored().tags("RequireTags", "Race"))));
        project.blueprint(
                "/Game/GE_Grandchild", classOf("/Game/GE_Child"), lasts(2), Component.of("TargetTags", stored()));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GE_Child")).isEqualTo("""
                extends: GE_Base
                requireToApply: {all: [Race], none: [State.Dead]}
                grantTags: [State.Mute, State.Stun]
                """);
        assertThat(imported.under("GE_Grandchild")).isEqualTo("extends: GE_Child\nduration: 2\nrequireToApply: null\n");
    }

    @Test
    void settingsThatAnInstantEffectIgnoresArePassedOver() {
        project.effect(
                "/Game/GE_Hit",
                stored().struct("Period", "ScalableFloat", scalable(1))
                        .symbol("StackingType", "E", "AggregateByTarget")
                        .and(added("InheritableOwnedTagsContainer", "State.Hit")));

        assertThat(Imported.of(project).yaml()).contains("  GE_Hit: {}\n");
    }

    @Test
    void anAbilityInheritsAndItsCooldownIsAdjustable() {
        project.effect("/Game/GE_Cost", adds("Vitals.Mana", -30));
        project.effect("/Game/GE_Wait", lasts(5).and(added("InheritableOwnedTagsContainer", "Wait.Meteor")));
        project.effect("/Game/GE_Bare", lasts(5));
        project.blueprint(
                "/Game/GA_Base",
                "/Script/Game.Skill",
                stored().tags("ActivationBlockedTags", "State.Dead")
                        .object("CostGameplayEffectClass", classOf("/Game/GE_Cost"))
                        .object("CooldownGameplayEffectClass", classOf("/Game/GE_Bare")));
        project.blueprint(
                "/Game/GA_Meteor",
                classOf("/Game/GA_Base"),
                stored().tags("AbilityTags", "Ability.Spell")
                        .tags("ActivationRequiredTags", "Armed")
                        .object("CooldownGameplayEffectClass", classOf("/Game/GE_Wait")));

        Imported imported = Imported.of(project);

        assertThat(imported.under("GA_Meteor")).isEqualTo("""
                tags: [Ability.Spell]
                require: {all: [Armed], none: [State.Dead]}
                cost: GE_Cost
                cooldown: GE_Wait
                """);
        assertThat(imported.under("GE_Wait")).contains("adjustable: true");
        assertThat(imported.why("GA_Base")).contains("GE_Bare grants no tag");
    }
}
