package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.project.ClassKind;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.Lineage;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Attributes;
import effectledger.formats.unreal.vocabulary.Curves;
import effectledger.formats.unreal.vocabulary.Names;
import effectledger.formats.unreal.vocabulary.StartingValues;
import effectledger.formats.unreal.vocabulary.Tags;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A whole project as rules: it reads everything, settles the names, and then writes each effect and ability. */
final class Translation {
    /** An effect or an ability that came in. {@code keys} leaves out what it inherits. */
    record Entry(String file, Keys keys, List<String> notes) {}

    final SortedMap<String, Entry> effects = new TreeMap<>(Names.ORDER);
    final SortedMap<String, Entry> abilities = new TreeMap<>(Names.ORDER);
    final SortedSet<String> executions = new TreeSet<>(Names.ORDER);
    final List<LeftOut> leftOut = new ArrayList<>();
    final Vocabulary words;
    final StartingValues startingValues;
    final GameCode gameCode;

    private final LoadedClasses<EffectDefaults> effectClasses;
    private final LoadedClasses<Properties> abilityClasses;
    private final Set<String> cooldowns = new HashSet<>();
    private final Map<String, Draft> effectDrafts = new HashMap<>();

    Translation(UnrealProject project, Collection<String> trusted) {
        leftOut.addAll(project.unreadable());
        Tags tags = new Tags(project, leftOut::add);
        Attributes attributes = new Attributes(project);
        gameCode = new GameCode(project, trusted);
        effectClasses = loadEffects(project, tags, gameCode);
        abilityClasses = loadAbilities(project);

        Set<String> grantedTags = new TreeSet<>();
        Set<String> abilityTags = new TreeSet<>();
        abilityClasses.forEach((lineage, ability) -> abilityTags.addAll(AbilityKeys.tagsOf(ability, tags)));
        List<ObjectPath> executionClasses = new ArrayList<>();
        effectClasses.forEach((lineage, effect) -> {
            attributes.noteAllIn(effect.fields());
            grantedTags.addAll(effect.tags(ComponentKind.TARGET_TAGS));
            for (ObjectPath execution : Modifiers.executionsOf(effect.fields())) {
                Names.fit(project.resolve(execution).packageName() + "."
                        + Names.fit(project.resolve(execution).shortName()));
                executionClasses.add(execution);
            }
        });
        abilityClasses.forEach((lineage, ability) -> ability.object("CooldownGameplayEffectClass")
                .flatMap(effectClasses.names::find)
                .ifPresent(cooldowns::add));
        startingValues = new StartingValues(project, attributes, leftOut::add);
        Declared executionNames = new Declared(project, executionClasses);
        executionClasses.forEach(execution -> executions.add(executionNames.name(execution)));
        Curves curves = new Curves(project, leftOut::add);
        words = new Vocabulary(
                project,
                tags,
                curves,
                attributes,
                executionNames,
                effectClasses.names,
                abilityClasses.names,
                grantedTags,
                abilityTags);

        // Those that were written before one failed may refer to it.
        do {
            effects.clear();
            abilities.clear();
            effectDrafts.clear();
        } while (!effectClasses.forEach(this::writeEffect) || !abilityClasses.forEach(this::writeAbility));
        leftOut.addAll(effectClasses.failed());
        leftOut.addAll(abilityClasses.failed());
    }

    private static LoadedClasses<EffectDefaults> loadEffects(UnrealProject project, Tags tags, GameCode gameCode) {
        List<Lineage> classes = project.classes(ClassKind.EFFECT);
        return new LoadedClasses<>(
                "effect", Declared.ofBlueprints(project, classes), classes, EffectDefaults.ENGINE, (parent, stored) -> {
                    gameCode.noteUiData(stored);
                    return parent.heir(stored, tags);
                });
    }

    private static LoadedClasses<Properties> loadAbilities(UnrealProject project) {
        List<Lineage> classes = project.classes(ClassKind.ABILITY);
        return new LoadedClasses<>(
                "ability",
                Declared.ofBlueprints(project, classes),
                classes,
                Properties.NONE,
                (parent, stored) -> stored.properties().over(parent));
    }

    private void writeEffect(Lineage lineage, EffectDefaults stored) {
        EffectDefaults effect = lineage.root().isOfAbilitySystem() ? stored : stored.withTagsOfCppParent(words.tags());
        String name = effectClasses.name(lineage);
        Draft draft = new Draft();
        gameCode.check(lineage, effect, draft);
        new EffectKeys(words, effect, draft).write();
        // An ability that is written in C++ shows its cooldown only by the tag.
        boolean cooldown = cooldowns.contains(name)
                || effect.tags(ComponentKind.TARGET_TAGS).stream()
                        .anyMatch(tag -> tag.toLowerCase(Locale.ROOT).contains("cooldown"));
        draft.keys.putUnless("adjustable", cooldown && draft.keys.has("duration"), false);
        draft.keys.putUnless("reported", draft.isReported(), false);
        effectDrafts.put(name, draft);

        String parentName = lineage.classes().size() == 1
                ? ""
                : words.effects().name(lineage.classes().get(1).path());
        Draft parent = effectDrafts.get(parentName);
        Keys keys = parent == null
                ? draft.keys
                : Keys.of("extends", parentName).putAll(draft.keys.differencesFrom(parent.keys));
        effects.put(name, new Entry(lineage.self().shown(), keys, draft.notes()));
    }

    private void writeAbility(Lineage lineage, Properties fields) {
        Draft draft = new Draft();
        new AbilityKeys(words, effectDrafts, fields, draft).write();
        abilities.put(abilityClasses.name(lineage), new Entry(lineage.self().shown(), draft.keys, draft.notes()));
    }

    /** Whether an effect has an execution that only applies further effects. */
    boolean usesNoCalculation() {
        return effectDrafts.values().stream()
                .flatMap(draft -> itemsOf(draft.keys, "executions"))
                .anyMatch(use -> Modifiers.NO_CALCULATION.equals(use.entries().get("execution")));
    }

    /** Whether an effect has a modifier on the attribute that lasts. */
    boolean hasLastingModifier(String attribute) {
        return effectDrafts.values().stream()
                .map(draft -> draft.keys)
                .filter(keys -> keys.has("duration") && !keys.has("period"))
                .flatMap(keys -> itemsOf(keys, "modifiers"))
                .anyMatch(modifier -> attribute.equals(modifier.entries().get("attribute")));
    }

    private static Stream<Keys> itemsOf(Keys keys, String list) {
        return keys.entries().get(list) instanceof List<?> items
                ? items.stream().filter(Keys.class::isInstance).map(Keys.class::cast)
                : Stream.empty();
    }
}
