package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.Blueprint;
import effectledger.formats.unreal.project.Blueprint.Subobject;
import effectledger.formats.unreal.vocabulary.Names;
import effectledger.formats.unreal.vocabulary.Tags;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An effect as the engine has it once it is loaded: with what it inherits, and with the fields that it had before 5.3
 * turned into components.
 *
 * @param tags the inherited containers' tags, by the component that has the container
 */
record EffectDefaults(Properties fields, List<Component> components, Map<ComponentKind, List<String>> tags) {
    static final EffectDefaults ENGINE = new EffectDefaults(Properties.NONE, List.of(), Map.of());

    private static final Map<ComponentKind, String> CONTAINERS = Map.of(
            ComponentKind.ASSET_TAGS, "InheritableAssetTags",
            ComponentKind.TARGET_TAGS, "InheritableGrantedTagsContainer",
            ComponentKind.BLOCK_ABILITY_TAGS, "InheritableBlockedAbilityTagsContainer",
            ComponentKind.REMOVE_OTHER, "Tags");

    /** The fields that have keys, and those that only the editor or the screen uses. */
    private static final Set<String> FIELDS =
            Set.of(("DurationPolicy DurationMagnitude MaxDurationMagnitude Period bExecutePeriodicEffectOnApplication"
                            + " PeriodicInhibitionPolicy Modifiers Executions GameplayCues GEComponents StackingType StackLimitCount"
                            + " StackDurationRefreshPolicy StackPeriodResetPolicy StackExpirationPolicy bFactorInStackCount"
                            + " OverflowEffects bDenyOverflowApplication bClearStackOnOverflow DataVersion UIData EditorStatusText"
                            + " UberGraphFrame bRequireModifierSuccessToTriggerCues bSuppressStackingCues")
                    .split(" "));

    /** The {@code DataVersion} from which granted abilities, the last of the old fields, are a component. */
    private static final int ALL_IN_COMPONENTS = 2;

    /**
     * @param name empty if it stands for old fields
     * @param own what this very class stores of it
     */
    record Component(String name, ObjectPath type, Properties properties, Properties own) {
        ComponentKind kind() {
            return ComponentKind.of(type);
        }
    }

    static boolean knows(String field) {
        return FIELDS.contains(field)
                || Stream.of(ComponentKind.values())
                        .anyMatch(kind -> kind.oldFields().containsKey(field));
    }

    /** No asset holds the tags that a C++ parent sets, but the combination in the old fields has them. */
    EffectDefaults withTagsOfCppParent(Tags projectTags) {
        Map<ComponentKind, List<String>> all = new EnumMap<>(tags);
        for (ComponentKind kind : List.of(ComponentKind.ASSET_TAGS, ComponentKind.TARGET_TAGS)) {
            Stream<String> combined = kind.oldFields().keySet().stream()
                    .flatMap(old -> projectTags.container(fields.struct(old), "CombinedTags").stream());
            all.put(
                    kind,
                    Stream.concat(tags(kind).stream(), combined)
                            .distinct()
                            .sorted(Names.ORDER)
                            .toList());
        }
        return new EffectDefaults(fields, components, all);
    }

    Stream<Properties> all(ComponentKind kind) {
        return components.stream().filter(component -> component.kind() == kind).map(Component::properties);
    }

    List<String> tags(ComponentKind kind) {
        return tags.getOrDefault(kind, List.of());
    }

    /** The defaults of a class whose parent has these. */
    EffectDefaults heir(Blueprint.Defaults stored, Tags projectTags) {
        Properties own = stored.properties();
        List<Component> merged = new ArrayList<>(
                own.has("GEComponents")
                        ? own.list("GEComponents", ObjectPath.class).stream()
                                .map(listed -> listed(listed.name(), stored))
                                .toList()
                        : components.stream()
                                .map(inherited -> inherit(inherited, stored))
                                .toList());
        int version = own.integer("DataVersion", own.has("GEComponents") ? ALL_IN_COMPONENTS : 0);
        for (ComponentKind kind : ComponentKind.values()) {
            if (version == 0 || (version < ALL_IN_COMPONENTS && kind == ComponentKind.ABILITIES)) {
                upgrade(kind, own.renamed(kind.oldFields()), merged);
            }
        }
        return new EffectDefaults(own.over(fields), merged, combinedTags(merged, projectTags));
    }

    private Map<ComponentKind, List<String>> combinedTags(List<Component> merged, Tags projectTags) {
        Map<ComponentKind, List<String>> combined = new EnumMap<>(ComponentKind.class);
        for (ComponentKind kind : ComponentKind.values()) {
            String container = CONTAINERS.get(kind);
            if (container != null) {
                combined.put(
                        kind,
                        merged.stream()
                                .filter(component -> component.kind() == kind)
                                .flatMap(component ->
                                        combine(tags(kind), component.own().struct(container), projectTags).stream())
                                .distinct()
                                .sorted(Names.ORDER)
                                .toList());
            }
        }
        return combined;
    }

    private Component listed(String name, Blueprint.Defaults stored) {
        Optional<Component> namesake = components.stream()
                .filter(inherited -> inherited.name().equalsIgnoreCase(name))
                .findFirst();
        Optional<Subobject> object = subobject(name, stored);
        if (object.isEmpty()) {
            return inherit(
                    namesake.orElseThrow(() -> new UnreadableAsset("its component " + name + " is missing")), stored);
        }
        Subobject own = object.get();
        Properties inherited = namesake.or(() -> components.stream()
                        .filter(upgraded ->
                                upgraded.name().isEmpty() && upgraded.type().equals(own.type()))
                        .findFirst())
                .map(Component::properties)
                .orElse(Properties.NONE);
        return new Component(name, own.type(), own.properties().over(inherited), own.properties());
    }

    private static Component inherit(Component inherited, Blueprint.Defaults stored) {
        Properties own =
                subobject(inherited.name(), stored).map(Subobject::properties).orElse(Properties.NONE);
        return new Component(inherited.name(), inherited.type(), own.over(inherited.properties()), own);
    }

    private static Optional<Subobject> subobject(String name, Blueprint.Defaults stored) {
        return stored.subobjects().stream()
                .filter(object -> object.name().equalsIgnoreCase(name))
                .findFirst();
    }

    private static void upgrade(ComponentKind kind, Properties old, List<Component> components) {
        if (old.names().isEmpty()) {
            return;
        }
        for (int i = 0; i < components.size(); i++) {
            Component found = components.get(i);
            if (found.kind() == kind) {
                components.set(
                        i,
                        new Component(found.name(), found.type(), old.over(found.properties()), old.over(found.own())));
                return;
            }
        }
        components.add(new Component("", kind.type(), old, old));
    }

    /** The stored combination is stale once a parent has changed, so the engine works it out again on loading. */
    private static List<String> combine(List<String> inherited, Properties container, Tags tags) {
        if (container.has("CombinedTags") && !container.has("Added") && !container.has("Removed")) {
            return tags.container(container, "CombinedTags");
        }
        List<String> removed = tags.container(container, "Removed");
        return Stream.concat(
                        inherited.stream().filter(tag -> removed.stream().noneMatch(gone -> Tags.matches(tag, gone))),
                        tags.container(container, "Added").stream().filter(tag -> !removed.contains(tag)))
                .toList();
    }
}
