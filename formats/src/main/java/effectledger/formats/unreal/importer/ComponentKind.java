package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The engine's components, each with its properties. One written {@code Old>New} had a field on the effect itself
 * before 5.3, under the first name.
 */
enum ComponentKind {
    ASSET_TAGS("AssetTags", "InheritableGameplayEffectTags>InheritableAssetTags"),
    TARGET_TAGS("TargetTags", "InheritableOwnedTagsContainer>InheritableGrantedTagsContainer"),
    BLOCK_ABILITY_TAGS(
            "BlockAbilityTags", "InheritableBlockedAbilityTagsContainer>InheritableBlockedAbilityTagsContainer"),
    TARGET_TAG_REQUIREMENTS(
            "TargetTagRequirements",
            "ApplicationTagRequirements>ApplicationTagRequirements",
            "OngoingTagRequirements>OngoingTagRequirements",
            "RemovalTagRequirements>RemovalTagRequirements"),
    ADDITIONAL_EFFECTS(
            "AdditionalEffects",
            "ConditionalGameplayEffects>OnApplicationGameplayEffects",
            "RoutineExpirationEffectClasses>OnCompleteNormal",
            "PrematureExpirationEffectClasses>OnCompletePrematurely",
            "OnCompleteAlways",
            "bOnApplicationCopyDataFromOriginalSpec"),
    IMMUNITY(
            "Immunity",
            "ImmunityQueries",
            "GrantedApplicationImmunityTags>SourceRequirements",
            "GrantedApplicationImmunityQuery>Query"),
    REMOVE_OTHER(
            "RemoveOther",
            "RemoveGameplayEffectQueries",
            "RemoveGameplayEffectsWithTags>Tags",
            "RemoveGameplayEffectQuery>Query"),
    CHANCE_TO_APPLY("ChanceToApply", "ChanceToApplyToTarget>ChanceToApplyToTarget"),
    CUSTOM_CAN_APPLY("CustomCanApply", "ApplicationRequirements>ApplicationRequirements"),
    ABILITIES("Abilities", "GrantedAbilities>GrantAbilityConfigs"),
    CANCEL_ABILITY_TAGS("CancelAbilityTags"),
    /** Any other class: the game's own, or one that a later engine adds. */
    OTHER("");

    private final String className;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, String> oldFields = new HashMap<>();

    @SuppressWarnings("ImmutableEnumChecker")
    private final Set<String> properties = new HashSet<>(Set.of("EditorFriendlyName"));

    ComponentKind(String prefix, String... properties) {
        this.className = prefix + "GameplayEffectComponent";
        for (String property : properties) {
            String[] names = property.split(">", -1);
            this.properties.add(names[names.length - 1]);
            if (names.length > 1) {
                oldFields.put(names[0], names[1]);
            }
        }
    }

    static ComponentKind of(ObjectPath type) {
        return Arrays.stream(values())
                .filter(kind -> type.isOfAbilitySystem() && type.name().equals(kind.className))
                .findFirst()
                .orElse(OTHER);
    }

    ObjectPath type() {
        return new ObjectPath("/Script/GameplayAbilities", "", className);
    }

    /** From each old field's name to the property's. */
    Map<String, String> oldFields() {
        return oldFields;
    }

    boolean knows(String property) {
        return properties.contains(property);
    }
}
