package effectledger.formats.unreal.importer;

import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.project.Lineage;
import effectledger.formats.unreal.project.UnrealProject;
import effectledger.formats.unreal.vocabulary.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The names of the classes of one kind, for those that refer to them. */
final class Declared {
    private final UnrealProject project;
    private final Map<String, String> names;
    private final Set<String> withdrawn = new HashSet<>();

    Declared(UnrealProject project, List<ObjectPath> classes) {
        this.project = project;
        this.names = Names.toldApart(classes.stream().map(project::resolve).toList());
    }

    static Declared ofBlueprints(UnrealProject project, List<Lineage> classes) {
        return new Declared(
                project, classes.stream().map(lineage -> lineage.self().path()).toList());
    }

    /** Its name, whether or not it came in. */
    String name(ObjectPath type) {
        return names.getOrDefault(project.resolve(type).key(), type.shortName());
    }

    /** Its name, if the rules have it. */
    Optional<String> find(ObjectPath type) {
        String key = project.resolve(type).key();
        return withdrawn.contains(key) ? Optional.empty() : Optional.ofNullable(names.get(key));
    }

    /** The same, with a note on the draft that refers to it if they do not. */
    Optional<String> refer(ObjectPath type, String role, Draft draft) {
        Optional<String> name = find(type);
        if (name.isEmpty()) {
            draft.note("its " + role + " " + type + (type.isCpp() ? " is a C++ class" : " is missing or was left out"));
        }
        return name;
    }

    void withdraw(ObjectPath type) {
        withdrawn.add(project.resolve(type).key());
    }
}
