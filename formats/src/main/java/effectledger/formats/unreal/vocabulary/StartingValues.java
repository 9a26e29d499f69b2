package effectledger.formats.unreal.vocabulary;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.Blueprint;
import effectledger.formats.unreal.project.ClassKind;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.Lineage;
import effectledger.formats.unreal.project.TableAsset;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Attributes.Attribute;
import effectledger.formats.unreal.yaml.Keys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The Bases that attribute tables and Blueprint attribute sets give. Where they agree on one, that is the attribute's
 * {@code base}; one that differs from another is an archetype.
 */
public final class StartingValues {
    private final Attributes attributes;
    private final Map<ObjectPath, Map<Attribute, Float>> sources = new LinkedHashMap<>();
    private final Map<String, Set<Float>> bases = new TreeMap<>(Names.ORDER);

    /** Notes the attributes too, so it comes after the effects' are noted and before any is named. */
    public StartingValues(UnrealProject project, Attributes attributes, Consumer<LeftOut> leftOut) {
        this.attributes = attributes;
        for (TableAsset table : project.tables(TableAsset.Kind.ATTRIBUTES)) {
            add(table.path(), table.shown(), () -> ofTable(table), leftOut);
        }
        for (Lineage set : project.classes(ClassKind.ATTRIBUTE_SET)) {
            add(set.self().path(), set.self().shown(), () -> ofBlueprint(set), leftOut);
        }
        for (Map<Attribute, Float> values : sources.values()) {
            values.forEach(
                    (attribute, base) -> bases.computeIfAbsent(attributes.name(attribute), none -> new HashSet<>())
                            .add(base));
        }
    }

    private void add(ObjectPath source, String file, Supplier<Map<Attribute, Float>> read, Consumer<LeftOut> leftOut) {
        try {
            Names.fit(source.packageName());
            Names.fit(source.shortName());
            Map<Attribute, Float> values = read.get();
            values.keySet().forEach(attributes::note);
            sources.put(source, values);
        } catch (Unsure | UnreadableAsset e) {
            leftOut.accept(LeftOut.file(file, String.valueOf(e.getMessage())));
        }
    }

    /** A row is called {@code Set.Attribute}. Unreal ignores its minimum and maximum. */
    private static Map<Attribute, Float> ofTable(TableAsset table) {
        Map<Attribute, Float> values = new LinkedHashMap<>();
        table.read().rows().forEach((name, row) -> {
            int dot = name.lastIndexOf('.');
            String set = ObjectPath.withoutClassSuffix(name.substring(0, Math.max(0, dot)));
            values.put(new Attribute(set, name.substring(dot + 1)), CurveKeys.finite(row.number("BaseValue", 0)));
        });
        return values;
    }

    private Map<Attribute, Float> ofBlueprint(Lineage set) {
        Map<Attribute, Float> values = new LinkedHashMap<>();
        Properties stored = set.self().readDefaults().properties();
        for (String property : stored.names()) {
            if (stored.holds(property, Properties.class)
                    && stored.struct(property).has("BaseValue")) {
                values.put(
                        new Attribute(declarer(property, set), property),
                        CurveKeys.finite(stored.struct(property).number("BaseValue", 0)));
            }
        }
        return values;
    }

    /** A set stores the values of inherited attributes too, and does not say which those are. */
    private String declarer(String property, Lineage set) {
        List<String> line =
                new ArrayList<>(set.classes().stream().map(Blueprint::name).toList());
        line.add(set.root().shortName());
        Set<String> known = attributes.setsWith(property);
        boolean declaresAll = set.root().isOfAbilitySystem() && set.classes().size() == 1;
        return line.stream().filter(known::contains).findFirst().orElse(declaresAll ? line.get(0) : "");
    }

    public Optional<Float> agreedBase(String name) {
        Set<Float> given = bases.getOrDefault(name, Set.of());
        return given.size() == 1 ? given.stream().findFirst() : Optional.empty();
    }

    public SortedMap<String, Keys> archetypes() {
        Map<String, String> names = Names.toldApart(sources.keySet());
        SortedMap<String, Keys> archetypes = new TreeMap<>(Names.ORDER);
        sources.forEach((source, values) -> {
            SortedMap<String, Float> own = new TreeMap<>(Names.ORDER);
            values.forEach((attribute, base) -> own.put(attributes.name(attribute), base));
            own.keySet().removeIf(name -> agreedBase(name).isPresent());
            Keys differing = new Keys();
            own.forEach(differing::put);
            if (!differing.isEmpty()) {
                archetypes.put(names.getOrDefault(source.key(), source.shortName()), Keys.of("attributes", differing));
            }
        });
        return archetypes;
    }
}
