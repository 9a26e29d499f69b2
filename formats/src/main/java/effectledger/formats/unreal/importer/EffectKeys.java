package effectledger.formats.unreal.importer;

import static effectledger.formats.unreal.importer.ComponentKind.ABILITIES;
import static effectledger.formats.unreal.importer.ComponentKind.ADDITIONAL_EFFECTS;
import static effectledger.formats.unreal.importer.ComponentKind.ASSET_TAGS;
import static effectledger.formats.unreal.importer.ComponentKind.BLOCK_ABILITY_TAGS;
import static effectledger.formats.unreal.importer.ComponentKind.CHANCE_TO_APPLY;
import static effectledger.formats.unreal.importer.ComponentKind.CUSTOM_CAN_APPLY;
import static effectledger.formats.unreal.importer.ComponentKind.TARGET_TAGS;
import static effectledger.formats.unreal.importer.ComponentKind.TARGET_TAG_REQUIREMENTS;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.vocabulary.TagQueries;
import effectledger.formats.unreal.yaml.Keys;
import java.util.List;
import java.util.Optional;

/**
 * Writes one effect's keys. An asset keeps settings that its kind of effect ignores, such as an instant one's
 * stacking, and those are passed over.
 */
final class EffectKeys {
    private final Vocabulary words;
    private final EffectDefaults effect;
    private final Properties fields;
    private final Draft draft;
    private final EffectQueries queries;
    private final FollowUps followUps;

    EffectKeys(Vocabulary words, EffectDefaults effect, Draft draft) {
        this.words = words;
        this.effect = effect;
        this.fields = effect.fields();
        this.draft = draft;
        this.queries = new EffectQueries(words, draft);
        this.followUps = new FollowUps(words, draft);
    }

    void write() {
        Keys keys = draft.keys;
        boolean lasts = !Choices.DURATION.of(fields).equals("instant");
        if (lasts) {
            Timing timing = new Timing(words, fields, draft);
            keys.putAll(timing.duration()).putAll(timing.ticks()).putAll(timing.stacking());
        }
        keys.putSome("tags", effect.tags(ASSET_TAGS))
                .putIfPresent("requireToApply", requirements("ApplicationTagRequirements", "all"))
                .putIfPresent("removeWhen", requirements("RemovalTagRequirements", "any"))
                .putIfPresent("chance", chance());
        if (lasts) {
            keys.putAll(whileItLasts());
        }
        keys.putAll(changes(!lasts || keys.has("period")))
                .putAll(queries.removal(effect))
                .putSome(
                        "onApply",
                        effect.all(ADDITIONAL_EFFECTS)
                                .flatMap(component ->
                                        followUps.conditional(component, "OnApplicationGameplayEffects").stream())
                                .toList());
        if (lasts) {
            keys.putSome("onExpire", onCompleting("OnCompleteNormal"))
                    .putSome("onRemove", onCompleting("OnCompletePrematurely"))
                    .putSome("onEnd", onCompleting("OnCompleteAlways"));
        }
        keys.putSome("cues", cues());
    }

    private Keys whileItLasts() {
        return new Keys()
                .putSome("grantTags", effect.tags(TARGET_TAGS))
                .putIfPresent("requireOngoing", requirements("OngoingTagRequirements", "all"))
                .putAll(queries.immunity(effect))
                .putSome("grantAbilities", grantedAbilities())
                .putSome("blockAbilities", new Keys().putSome("any", effect.tags(BLOCK_ABILITY_TAGS)));
    }

    private Keys changes(boolean executed) {
        Modifiers modifiers = new Modifiers(words, draft);
        Keys keys = new Keys().putSome("modifiers", modifiers.modifiers(fields, executed));
        if (executed) {
            return keys.putSome("executions", modifiers.executions(fields));
        }
        if (!new Modifiers(words, new Draft()).executions(fields).isEmpty()) {
            draft.note("its executions are left out, since a lasting effect with no period never runs them");
        }
        return keys;
    }

    private Optional<Keys> requirements(String property, String operator) {
        return TagQueries.joined(
                operator,
                effect.all(TARGET_TAG_REQUIREMENTS)
                        .flatMap(component ->
                                draft
                                        .orReport(() -> words.queries().requirements(component.struct(property)))
                                        .stream()));
    }

    private Optional<Object> chance() {
        List<ObjectPath> code = effect.all(CUSTOM_CAN_APPLY)
                .flatMap(component -> component.list("ApplicationRequirements", ObjectPath.class).stream())
                .toList();
        code.forEach(type -> draft.note("its chance is reported, since " + type.shortName() + " is game code"));
        List<Object> chances = effect.all(CHANCE_TO_APPLY)
                .map(component -> new Magnitudes(words, draft)
                        .ofScalable(component.struct("ChanceToApplyToTarget"), 1, "its chance"))
                .filter(chance -> !(chance instanceof Float certain && certain >= 1))
                .toList();
        if (chances.size() > 1) {
            draft.note("its chance is reported, since it has several");
        }
        return code.isEmpty() && chances.size() < 2 ? chances.stream().findFirst() : Optional.of(Keys.reported());
    }

    private List<String> grantedAbilities() {
        return effect.all(ABILITIES)
                .flatMap(component -> component.list("GrantAbilityConfigs", Properties.class).stream())
                .flatMap(granted -> grantedAbility(granted).stream())
                .distinct()
                .toList();
    }

    private Optional<String> grantedAbility(Properties granted) {
        Optional<String> name = granted.object("Ability")
                .flatMap(ability -> words.abilities().refer(ability, "granted ability", draft));
        if (name.isPresent() && granted.symbol("RemovalPolicy", "").equals("DoNothing")) {
            draft.note("its ability " + name.get() + " goes with it in rules, and stays in the game");
        }
        return name;
    }

    private List<String> onCompleting(String property) {
        return effect.all(ADDITIONAL_EFFECTS)
                .flatMap(component -> followUps.plain(component, property).stream())
                .toList();
    }

    private List<String> cues() {
        return fields.list("GameplayCues", Properties.class).stream()
                .flatMap(cue -> words.tags().container(cue, "GameplayCueTags").stream())
                .distinct()
                .toList();
    }
}
