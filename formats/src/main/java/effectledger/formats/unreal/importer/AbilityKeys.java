package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.vocabulary.Tags;
import effectledger.formats.unreal.yaml.Keys;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes one ability's keys.
 *
 * @param effects the effects that came in, by name
 */
record AbilityKeys(Vocabulary words, Map<String, Draft> effects, Properties fields, Draft draft) {
    private static final List<String> WHILE_IT_RUNS =
            List.of("ActivationOwnedTags", "BlockAbilitiesWithTag", "CancelAbilitiesWithTag");
    private static final List<String> OF_ITS_EVENT =
            List.of("SourceRequiredTags", "SourceBlockedTags", "TargetRequiredTags", "TargetBlockedTags");

    static List<String> tagsOf(Properties ability, Tags tags) {
        return tags.container(ability, ability.has("AssetTags") ? "AssetTags" : "AbilityTags");
    }

    void write() {
        Tags tags = words.tags();
        Keys require = new Keys()
                .putSome("all", tags.container(fields, "ActivationRequiredTags"))
                .putSome("none", tags.container(fields, "ActivationBlockedTags"));
        draft.keys
                .putSome("tags", tagsOf(fields, tags))
                .putSome("require", require)
                .putIfPresent("cost", effect("CostGameplayEffectClass", "cost").filter(this::canBeCost))
                .putIfPresent(
                        "cooldown",
                        effect("CooldownGameplayEffectClass", "cooldown").filter(this::canBeCooldown));
        leaveOut(WHILE_IT_RUNS, "an activation takes no time in rules");
        leaveOut(OF_ITS_EVENT, "rules do not see the event that starts an ability");
    }

    private void leaveOut(List<String> containers, String reason) {
        containers.stream()
                .filter(container -> !words.tags().container(fields, container).isEmpty())
                .forEach(container -> draft.note("its " + container + " field is left out, since " + reason));
    }

    private Optional<String> effect(String property, String role) {
        return fields.object(property).flatMap(effect -> words.effects().refer(effect, role, draft));
    }

    private boolean canBeCost(String name) {
        return holds(!draftOf(name).keys.has("duration"), "its cost " + name + " is not instant");
    }

    private boolean canBeCooldown(String name) {
        return holds(draftOf(name).keys.has("grantTags"), "its cooldown " + name + " grants no tag in its asset");
    }

    private Draft draftOf(String effect) {
        return effects.getOrDefault(effect, new Draft());
    }

    private boolean holds(boolean condition, String otherwise) {
        if (!condition) {
            draft.note(otherwise + ", and is left out of the ability");
        }
        return condition;
    }
}
