package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.UnreadableAsset;
import effectledger.formats.unreal.project.Blueprint;
import effectledger.formats.unreal.project.LeftOut;
import effectledger.formats.unreal.project.Lineage;
import effectledger.formats.unreal.vocabulary.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/**
 * The effects or the abilities of a project, each with what it inherits. One that fails at any step is taken out, and
 * the rest go on.
 *
 * @param <T> a class's defaults
 */
final class LoadedClasses<T> {
    final Declared names;

    private final String kind;
    private final Map<Blueprint, Loaded<T>> loaded = new LinkedHashMap<>();
    private final List<LeftOut> failed = new ArrayList<>();

    private record Loaded<T>(Lineage lineage, T defaults) {}

    /** {@code inherit} gives a class's defaults from its parent's and from what it stores itself. */
    LoadedClasses(
            String kind,
            Declared names,
            List<Lineage> classes,
            T engine,
            BiFunction<T, Blueprint.Defaults, T> inherit) {
        this.kind = kind;
        this.names = names;
        Set<String> taken = new TreeSet<>(Names.ORDER);
        List<Lineage> parentsFirst = classes.stream()
                .sorted(Comparator.comparingInt(lineage -> lineage.classes().size()))
                .toList();
        for (Lineage lineage : parentsFirst) {
            try {
                if (!taken.add(Names.fit(name(lineage)))) {
                    throw new UnreadableAsset("another class has its name and its path");
                }
                T defaults =
                        inherit.apply(inherited(lineage, engine), lineage.self().readDefaults());
                loaded.put(lineage.self(), new Loaded<>(lineage, defaults));
            } catch (UnreadableAsset e) {
                fail(lineage, e.reason());
            }
        }
    }

    private T inherited(Lineage lineage, T engine) {
        if (lineage.loops()) {
            throw new UnreadableAsset("its parents form a loop");
        }
        if (!lineage.root().isCpp()) {
            throw new UnreadableAsset("its parent " + lineage.root() + " is missing or cannot be read");
        }
        if (lineage.classes().size() == 1) {
            return engine;
        }
        Blueprint parent = lineage.classes().get(1);
        Loaded<T> found = loaded.get(parent);
        if (found == null) {
            throw new UnreadableAsset("its parent " + parent.path() + " was left out");
        }
        return found.defaults();
    }

    /** Parents come first. Returns whether it worked for all. */
    boolean forEach(BiConsumer<Lineage, T> step) {
        int failures = failed.size();
        for (Loaded<T> each : List.copyOf(loaded.values())) {
            try {
                step.accept(each.lineage(), each.defaults());
            } catch (UnreadableAsset e) {
                fail(each.lineage(), e.reason());
            }
        }
        return failed.size() == failures;
    }

    private void fail(Lineage lineage, String reason) {
        loaded.remove(lineage.self());
        names.withdraw(lineage.self().path());
        failed.add(new LeftOut(kind, name(lineage), lineage.self().shown(), false, reason));
    }

    String name(Lineage lineage) {
        return names.name(lineage.self().path());
    }

    List<LeftOut> failed() {
        return failed;
    }
}
