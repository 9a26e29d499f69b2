package effectledger.formats.unreal.project;

import effectledger.formats.source.BadInput;
import effectledger.formats.unreal.asset.AssetFile;
import effectledger.formats.unreal.asset.Export;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.UnreadableAsset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** An index of a project, made from its assets' headers. It keeps nothing of a mesh, a texture or a sound. */
public final class UnrealProject {
    private static final int MOST_STEPS = 64;

    private final List<LeftOut> unreadable = new ArrayList<>();
    private final ProjectFolder folder;
    private final ProjectConfig config;
    private final Map<String, Blueprint> blueprints = new TreeMap<>();
    private final Map<String, ObjectPath> redirectors = new HashMap<>();
    private final List<TableAsset> tables = new ArrayList<>();
    private final Map<ClassKind, List<Lineage>> classes = new EnumMap<>(ClassKind.class);
    private final Set<String> tableKeys = new HashSet<>();
    /** One copy of each, since thousands of Blueprints share a few. */
    private final Map<ObjectPath, ObjectPath> parents = new HashMap<>();

    private long assets;
    private boolean savedSince54;

    /**
     * Reads a project, or throws {@link BadInput} if there is none.
     *
     * @param progress is told how many assets have been looked at
     */
    public UnrealProject(Path project, LongConsumer progress) {
        folder = new ProjectFolder(project, unreadable::add);
        config = new ProjectConfig(folder, unreadable::add);
        folder.forEachAsset((file, packageName) -> {
            index(file, packageName);
            progress.accept(++assets);
        });
        tables.sort(Comparator.comparing(table -> table.path().key()));
        tables.forEach(table -> tableKeys.add(table.path().key()));
        classify();
    }

    private void index(Path file, String packageName) {
        try {
            if (!Files.isRegularFile(file)) {
                throw new UnreadableAsset("it is not a file, or is a link that leads nowhere");
            }
            savedSince54 |= AssetFile.read(file, packageName, asset -> {
                asset.exports().forEach(export -> index(export, asset, file));
                return asset.savedSince54();
            });
        } catch (UnreadableAsset e) {
            unreadable.add(LeftOut.file(folder.relative(file), e.reason()));
        }
    }

    private void index(Export export, AssetFile asset, Path file) {
        ObjectPath path = export.path();
        ObjectPath parent = export.parent();
        if (export.type().name().equals("ObjectRedirector")) {
            asset.destination(export).ifPresent(destination -> redirectors.put(path.key(), destination));
        } else if (export.type().name().equals("BlueprintGeneratedClass") && parent != null) {
            ClassKind looksLike = isOfGame(parent) ? ClassKind.ofBlueprint(path, asset) : ClassKind.OTHER;
            blueprints.put(
                    path.key(),
                    new Blueprint(
                            path, parents.computeIfAbsent(parent, first -> first), folder.root(), file, looksLike));
        } else {
            TableAsset.kindOf(export, asset)
                    .ifPresent(kind -> tables.add(new TableAsset(kind, export, file, folder.relative(file))));
        }
    }

    private static boolean isOfGame(ObjectPath type) {
        return !type.isOfAbilitySystem()
                && !type.packageName().equals("/Script/Engine")
                && !type.packageName().equals("/Script/CoreUObject");
    }

    /** All the heirs of one ancestor are of one kind, so a class that stores nothing is known by its relatives. */
    private void classify() {
        Map<String, ClassKind> byRoot = new HashMap<>();
        for (Blueprint blueprint : blueprints.values()) {
            Lineage lineage = lineage(blueprint);
            ObjectPath root = lineage.root();
            ClassKind named = root.isCpp() ? ClassKind.ofCppClass(root) : ClassKind.OTHER;
            ClassKind kind =
                    named == ClassKind.OTHER && isOfGame(root) ? lineage.self().looksLike() : named;
            byRoot.merge(root.key(), kind, (one, other) -> one.compareTo(other) <= 0 ? one : other);
        }
        for (Blueprint blueprint : blueprints.values()) {
            Lineage lineage = lineage(blueprint);
            ClassKind kind = byRoot.getOrDefault(lineage.root().key(), ClassKind.OTHER);
            if (kind != ClassKind.OTHER) {
                classes.computeIfAbsent(kind, none -> new ArrayList<>()).add(lineage);
            } else if (lineage.loops()) {
                unreadable.add(LeftOut.file(lineage.self().shown(), "its parents form a loop"));
            }
        }
    }

    private Lineage lineage(Blueprint blueprint) {
        List<Blueprint> line = new ArrayList<>(List.of(blueprint));
        while (true) {
            ObjectPath parent = resolve(line.get(line.size() - 1).parent());
            Blueprint next = blueprints.get(parent.key());
            if (next == null || line.contains(next) || line.size() == MOST_STEPS) {
                return new Lineage(line, parent);
            }
            line.add(next);
        }
    }

    /** Where an object is today, if it has been moved or renamed. */
    public ObjectPath resolve(ObjectPath path) {
        if (path.isCpp()) {
            return new ObjectPath(path.packageName(), path.outer(), config.currentClass(path.name()));
        }
        ObjectPath current = path;
        for (int step = 0; step < MOST_STEPS && !isPresent(current.key()); step++) {
            Optional<ObjectPath> moved = movedOnce(current);
            if (moved.isEmpty()) {
                break;
            }
            current = moved.get();
        }
        return current;
    }

    private boolean isPresent(String key) {
        return blueprints.containsKey(key) || tableKeys.contains(key);
    }

    private Optional<ObjectPath> movedOnce(ObjectPath path) {
        return Optional.ofNullable(redirectors.get(path.key()))
                .or(() -> config.movedAssets().destination(path));
    }

    public Optional<Lineage> lineageOf(ObjectPath type) {
        return Optional.ofNullable(blueprints.get(resolve(type).key())).map(this::lineage);
    }

    /** In the order of their paths. */
    public List<Lineage> classes(ClassKind kind) {
        return classes.getOrDefault(kind, List.of());
    }

    /** In the order of their paths. */
    public List<TableAsset> tables(TableAsset.Kind kind) {
        return tables.stream().filter(table -> table.kind() == kind).toList();
    }

    public String name() {
        return folder.name();
    }

    public ProjectConfig config() {
        return config;
    }

    /** Whether the project is known to run on Unreal 5.4 or later. */
    public boolean runsOn54() {
        return savedSince54 || config.engineSince54();
    }

    public long assetCount() {
        return assets;
    }

    public List<LeftOut> unreadable() {
        return unreadable;
    }
}
