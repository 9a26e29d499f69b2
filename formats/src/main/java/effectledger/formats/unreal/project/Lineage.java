package effectledger.formats.unreal.project;

import effectledger.formats.unreal.asset.ObjectPath;
import java.util.List;

/**
 * A class and its ancestors.
 *
 * @param classes the Blueprints, from the class itself upwards
 * @param root the parent of the last. It is a C++ class, unless that parent is missing or the parents form a loop.
 */
public record Lineage(List<Blueprint> classes, ObjectPath root) {
    public Blueprint self() {
        return classes.get(0);
    }

    public boolean loops() {
        return classes.stream().anyMatch(ancestor -> ancestor.path().key().equals(root.key()));
    }
}
