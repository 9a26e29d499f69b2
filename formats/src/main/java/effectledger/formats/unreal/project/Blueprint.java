package effectledger.formats.unreal.project;

import effectledger.formats.unreal.asset.AssetFile;
import effectledger.formats.unreal.asset.Export;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.Properties;
import effectledger.formats.unreal.asset.UnreadableAsset;
import java.nio.file.Path;
import java.util.List;

/**
 * A Blueprint class, as its asset's header describes it.
 *
 * @param root the project's folder
 * @param looksLike what its own file shows it to be, which counts where its C++ ancestor is unknown
 */
public record Blueprint(ObjectPath path, ObjectPath parent, Path root, Path file, ClassKind looksLike) {
    private static final int MOST_SUBOBJECTS = 256;

    /** What a class changes of its parent's defaults. */
    public record Defaults(Properties properties, List<Subobject> subobjects) {}

    /** An object inside the defaults, such as an effect's component. */
    public record Subobject(String name, ObjectPath type, Properties properties) {}

    public String name() {
        return path.shortName();
    }

    /** Its file, from the project's folder. */
    public String shown() {
        return ProjectFolder.relative(root, file);
    }

    /** Reads the asset, or throws {@link UnreadableAsset}. */
    public Defaults readDefaults() {
        return AssetFile.read(file, path.packageName(), asset -> {
            Export defaults = defaultsOf(path, asset);
            List<Export> inner = asset.exportsIn(defaults);
            if (inner.size() > MOST_SUBOBJECTS) {
                throw new UnreadableAsset("it has more components than the limit of " + MOST_SUBOBJECTS);
            }
            return new Defaults(
                    asset.properties(defaults),
                    inner.stream()
                            .map(object -> new Subobject(object.path().name(), object.type(), asset.properties(object)))
                            .toList());
        });
    }

    static Export defaultsOf(ObjectPath type, AssetFile asset) {
        return asset.exports().stream()
                .filter(export -> export.path().name().equalsIgnoreCase("Default__" + type.name()))
                .findFirst()
                .orElseThrow(() -> new UnreadableAsset("its class has no defaults. Compile and save it in the editor"));
    }
}
