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
            "StackLimitCount");
    private static final Set<String> OF_ABILITIES = Set.of(
            "CostGameplayEffectClass",
            "CooldownGameplayEffectClass",
            "ActivationBlockedTags",
            "ActivationOwnedTags",
            "NetExecutionPolicy",
            "InstancingPolicy");
    /** Parts of names such as {@code BTTask_ApplyGameplayEffect}, whose class only uses an effect or an ability. */
    private static final Pattern USES_ONE = Pattern.compile("Task|Notify|Fragment|Decorator|Apply|Activate[A-Z]");

    private static final Set<String> CLUES = clues();

    private static Set<String> clues() {
        Set<String> clues = new HashSet<>(Set.of(
                "DurationPolicy",
                "GameplayEffectVersion",
                "GameplayModifierInfo",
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
        if (asset.exports().stream().anyMatch(export -> export.type().name().equals("GameplayAbilityBlueprint"))) {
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
                || (defaults.has("Executions") && asset.mentionsAny(Set.of("GameplayEffectExecutionDefinition")))) {
            return EFFECT;
        }
        if (OF_ABILITIES.stream().anyMatch(defaults::has)) {
            return ABILITY;
        }
        return defaults.find("GameplayAttributeData").findAny().isPresent() ? ATTRIBUTE_SET : OTHER;
    }
}
