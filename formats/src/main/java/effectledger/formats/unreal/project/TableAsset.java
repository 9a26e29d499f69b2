package effectledger.formats.unreal.project;

import effectledger.formats.unreal.asset.AssetFile;
import effectledger.formats.unreal.asset.Export;
import effectledger.formats.unreal.asset.ObjectPath;
import effectledger.formats.unreal.asset.UnreadableAsset;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A table that rules have a use for.
 *
 * @param shown its file, from the project's folder
 */
public record TableAsset(Kind kind, Export export, Path file, String shown) {
    public enum Kind {
        CURVES,
        /** Has no rows of its own, and takes those of other curve tables. */
        COMPOSITE_CURVES,
        ATTRIBUTES,
        TAGS
    }

    static Optional<Kind> kindOf(Export export, AssetFile asset) {
        String type = export.type().name();
        if (type.equals("DataTable")) {
            if (asset.mentionsAny(Set.of("AttributeMetaData"))) {
                return Optional.of(Kind.ATTRIBUTES);
            }
            return Optional.of(Kind.TAGS)
                    .filter(tags -> asset.mentionsAny(Set.of("GameplayTagTableRow", "RestrictedGameplayTagTableRow")));
        }
        if (type.equals("CompositeCurveTable")) {
            return Optional.of(Kind.COMPOSITE_CURVES);
        }
        return type.equals("CurveTable") ? Optional.of(Kind.CURVES) : Optional.empty();
    }

    public ObjectPath path() {
        return export.path();
    }

    /** Reads the asset, or throws {@link UnreadableAsset}. */
    public AssetFile.Table read() {
        return AssetFile.read(file, path().packageName(), asset -> switch (kind) {
            case CURVES -> asset.curveTable(export);
            case COMPOSITE_CURVES -> new AssetFile.Table(asset.properties(export), Map.of());
            case ATTRIBUTES, TAGS -> asset.dataTable(export);
        });
    }
}
