package effectledger.formats.unreal.asset;

import effectledger.formats.unreal.asset.FormatVersion.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What stands before a property's value.
 *
 * @param type the type's name and then its parameters', such as {@code ArrayProperty, StructProperty, GameplayTag}
 * @param flag a bool's value, which takes no bytes of its own
 */
record PropertyTag(String name, List<String> type, int size, int arrayIndex, boolean flag) {
    private static final int GUID_BYTES = 16;
    private static final int MOST_TYPE_NAMES = 64;
    private static final int HAS_ARRAY_INDEX = 1;
    private static final int HAS_GUID = 2;
    private static final int HAS_EXTENSION = 4;
    private static final int IS_TRUE = 16;
    private static final int EXTENSION_HAS_OVERRIDE = 2;

    /** The next tag, or null after the last. */
    static @Nullable PropertyTag read(AssetBytes bytes, AssetTables tables, FormatVersion version) {
        String name = tables.readName();
        if (name.equals("None")) {
            return null;
        }
        return version.has(Change.TYPE_TREES)
                ? withTypeTree(name, bytes, tables)
                : withTypeName(name, bytes, tables, version);
    }

    private static PropertyTag withTypeTree(String name, AssetBytes bytes, AssetTables tables) {
        List<String> type = new ArrayList<>();
        for (int left = 1; left > 0; left--) {
            type.add(tables.readName());
            left += bytes.count(12);
            if (type.size() > MOST_TYPE_NAMES) {
                throw UnreadableAsset.damaged("a property's type has no end");
            }
        }
        int size = bytes.int32();
        int flags = bytes.uint8();
        int arrayIndex = (flags & HAS_ARRAY_INDEX) == 0 ? 0 : bytes.int32();
        bytes.skip((flags & HAS_GUID) == 0 ? 0 : GUID_BYTES);
        if ((flags & HAS_EXTENSION) != 0 && (bytes.uint8() & EXTENSION_HAS_OVERRIDE) != 0) {
            bytes.skip(5);
        }
        return new PropertyTag(name, type, size, arrayIndex, (flags & IS_TRUE) != 0);
    }

    private static PropertyTag withTypeName(String name, AssetBytes bytes, AssetTables tables, FormatVersion version) {
        List<String> type = new ArrayList<>(List.of(tables.readName()));
        int size = bytes.int32();
        int arrayIndex = bytes.int32();
        boolean flag = false;
        switch (type.get(0)) {
            case "StructProperty" -> {
                type.add(tables.readName());
                bytes.skip(GUID_BYTES);
            }
            case "BoolProperty" -> flag = bytes.uint8() != 0;
            case "EnumProperty", "ByteProperty", "ArrayProperty", "OptionalProperty" -> type.add(tables.readName());
            case "SetProperty" -> bytes.skip(version.bytesSince(Change.SET_AND_MAP_TYPES, 8));
            case "MapProperty" -> bytes.skip(version.bytesSince(Change.SET_AND_MAP_TYPES, 16));
            default -> {}
        }
        bytes.skip(bytes.uint8() == 0 ? 0 : GUID_BYTES);
        return new PropertyTag(name, type, size, arrayIndex, flag);
    }
}
