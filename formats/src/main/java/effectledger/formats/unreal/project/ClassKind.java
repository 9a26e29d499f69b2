package effectledger.formats.unreal.project;

import effectledger.formats.unreal.asset.AssetFile;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What a class is to the ability system. */
public enum ClassKind {
    EFFECT,
    ABILITY,
    ATTRIBUTE_SET,
    OTHER;

    private static final Set<String> OF_EFFECTS = Set.of(
            "DurationMagnitude",
            "GEComponents",
            "InheritableGameplayEffectTags",
            "InheritableOwnedTagsContainer",
            "OngoingTagRequirements",
            "RemoveGameplayEffectsWithTags",
            "GrantedApplicationImmunityTags",
            "bExecutePeriodicEffectOnApplication",
            "StackLimitCount");
    private static final Set<String> OF_ABILITIES = Set.of(
            "CostGameplayEffectClass",
            "CooldownGameplayEffectClass",
            "ActivationBlockedTags",
            "ActivationRequiredTags",
            "ActivationOwnedTags",
            "BlockAbilitiesWithTag",
            "CancelAbilitiesWithTag",
            "AbilityTriggers",
            "bRetriggerInstancedAbility",
            "NetExecutionPolicy",
            "InstancingPolicy");
    /** The editor puts these events in the graph of every new ability, even one that then holds only data. */
    private static final Set<String> EVENTS_OF_ABILITIES =
            Set.of("K2_ActivateAbility", "K2_ActivateAbilityFromEvent", "K2_OnEndAbility");
    /** Parts of names such as {@code BTTask_ApplyGameplayEffect}, whose class only uses an effect or an ability. */
    private static final Pattern USES_ONE = Pattern.compile("Task|Notify|Fragment|Decorator|Apply|Activate[A-Z]");

    private static final Set<String> CLUES = clues();

    private static Set<String> clues() {
        Set<String> clues = new HashSet<>(Set.of(
                "DurationPolicy",
                "GameplayEffectVersion",
                "GameplayModifierInfo",
                "GameplayEffectCue",
                "GameplayEffectExecutionDefinition",
                "GameplayAttributeData"));
        clues.addAll(OF_EFFECTS);
        clues.addAll(OF_ABILITIES);
        return clues;
    }

    /** By its name. The ancestors of a game's own class are not in any asset, so only the usual endings tell. */
    static ClassKind ofCppClass(ObjectPath type) {
        String name = type.name().replaceFirst("_?Base$", "");
        if (USES_ONE.matcher(name).find()) {
            return OTHER;
        }
        if (name.endsWith("GameplayEffect")) {
            return EFFECT;
        }
        if (name.endsWith("GameplayAbility") || name.contains("GameplayAbility_")) {
            return ABILITY;
        }
        return name.endsWith("AttributeSet") ? ATTRIBUTE_SET : OTHER;
    }

    /** By what its defaults store. They are read only if the header has a name that such a class would need. */
    static ClassKind ofBlueprint(ObjectPath type, AssetFile asset) {
        if (asset.mentionsAny(EVENTS_OF_ABILITIES)
                || asset.exports().stream()
                        .anyMatch(export -> export.type().name().equals("GameplayAbilityBlueprint"))) {
            return ABILITY;
        }
        if (!asset.mentionsAny(CLUES)) {
            return OTHER;
        }
        Properties defaults = asset.properties(Blueprint.defaultsOf(type, asset));
        if (OF_EFFECTS.stream().anyMatch(defaults::has)
                || (defaults.has("DataVersion") && asset.mentionsAny(Set.of("GameplayEffectVersion")))
                || (defaults.has("DurationPolicy") && asset.mentionsAny(Set.of("EGameplayEffectDurationType")))
                || (defaults.has("Modifiers") && asset.mentionsAny(Set.of("GameplayModifierInfo")))
                || (defaults.has("GameplayCues") && asset.mentionsAny(Set.of("GameplayEffectCue")))
                || (defaults.has("Executions") && asset.mentionsAny(Set.of("GameplayEffectExecutionDefinition")))) {
            return EFFECT;
        }
        if (OF_ABILITIES.stream().anyMatch(defaults::has)) {
            return ABILITY;
        }
        return defaults.find("GameplayAttributeData").findAny().isPresent() ? ATTRIBUTE_SET : OTHER;
    }
}
