package effectledger.formats.unreal.vocabulary;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.UnrealProject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The attributes that a project's assets mention. One goes by its property's name, or by {@code Set_Name} if two sets
 * have that name. So all must be noted before any is named.
 */
public final class Attributes {
    /** {@code set} is empty if the asset does not say. */
    public record Attribute(String set, String property) {}

    private final UnrealProject project;
    private final Map<String, Set<String>> setsByProperty = new TreeMap<>(Names.ORDER);
    private final Set<Attribute> noted = new LinkedHashSet<>();

    public Attributes(UnrealProject project) {
        this.project = project;
    }

    /** Notes every attribute in an object. */
    public void noteAllIn(Properties object) {
        for (Properties stored : object.find("GameplayAttribute").toList()) {
            try {
                read(stored).ifPresent(this::note);
            } catch (UnreadableAsset e) {
                // Most are in magnitudes that are not in use, and the rest fail their effect later.
            }
        }
    }

    public void note(Attribute attribute) {
        Names.fit(attribute.property());
        if (!attribute.set().isEmpty()) {
            Names.fit(Names.fit(attribute.set()) + "_" + attribute.property());
        }
        noted.add(attribute);
        Set<String> sets = setsByProperty.computeIfAbsent(attribute.property(), none -> new TreeSet<>(Names.ORDER));
        if (!attribute.set().isEmpty()) {
            sets.add(attribute.set());
        }
    }

    /** What a {@code GameplayAttribute} struct picks, if anything. */
    public Optional<Attribute> read(Properties stored) {
        // A reference of a form that is not known still leaves the name.
        Optional<ObjectPath> property =
                stored.holds("Attribute", ObjectPath.class) ? stored.object("Attribute") : Optional.empty();
        String name = stored.text("AttributeName").isEmpty()
                ? property.map(ObjectPath::name).orElse("")
                : stored.text("AttributeName");
        if (name.isEmpty()) {
            return Optional.empty();
        }
        Optional<ObjectPath> owner = property.filter(path -> !path.outer().isEmpty())
                .map(path -> new ObjectPath(path.packageName(), "", path.outer()))
                .or(() -> stored.object("AttributeOwner"));
        return Optional.of(new Attribute(
                owner.map(set -> project.resolve(set).shortName()).orElse(""),
                owner.map(set -> project.config().currentProperty(set.name(), name))
                        .orElse(name)));
    }

    public Set<String> setsWith(String property) {
        return setsByProperty.getOrDefault(property, Set.of());
    }

    public String name(Attribute attribute) {
        String property = attribute.property();
        boolean shared = setsWith(property).size() > 1 || project.config().isShared(property);
        return shared && !attribute.set().isEmpty() ? attribute.set() + "_" + property : property;
    }

    /** Whether the plug-in is sure to call it by {@link #name}. */
    public boolean isKnownToPlugin(Attribute attribute) {
        return project.config().isShared(attribute.property())
                ? !attribute.set().isEmpty()
                : setsWith(attribute.property()).size() < 2;
    }

    /** The names that several sets have, and that the plug-in's settings do not list. */
    public List<String> unlistedClashes() {
        return setsByProperty.keySet().stream()
                .filter(property ->
                        setsWith(property).size() > 1 && !project.config().isShared(property))
                .toList();
    }

    /** By name. */
    public SortedMap<String, Attribute> all() {
        SortedMap<String, Attribute> all = new TreeMap<>(Names.ORDER);
        noted.forEach(attribute -> all.merge(
                name(attribute), attribute, (first, next) -> first.set().isEmpty() ? next : first));
        return all;
    }
}
