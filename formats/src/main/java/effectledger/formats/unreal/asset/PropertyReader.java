package effectledger.formats.unreal.asset;

import effectledger.formats.unreal.asset.FormatVersion.Change;
import effectledger.formats.unreal.asset.Properties.Nothing;
import effectledger.formats.unreal.asset.Properties.Opaque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads tagged properties. */
final class PropertyReader {
    private static final int DEEPEST = 32;
    private static final int NAME_BYTES = 8;

    private final AssetBytes bytes;
    private final AssetTables tables;
    private final FormatVersion version;

    PropertyReader(AssetBytes bytes, AssetTables tables, FormatVersion version) {
        this.bytes = bytes;
        this.tables = tables;
        this.version = version;
    }

    Properties read() {
        return properties("", 0);
    }

    private Properties properties(String struct, int depth) {
        if (depth > DEEPEST) {
            throw UnreadableAsset.damaged("its structs nest too deeply");
        }
        Map<String, Object> values = new HashMap<>();
        for (PropertyTag tag = PropertyTag.read(bytes, tables, version);
                tag != null;
                tag = PropertyTag.read(bytes, tables, version)) {
            Object value = tagged(tag, depth);
            if (tag.arrayIndex() == 0) {
                values.put(tag.name(), value);
            }
        }
        return new Properties(struct, values);
    }

    /** A file does not say which structs have a form of their own, so a value that fails is not yet a fault. */
    private Object tagged(PropertyTag tag, int depth) {
        return bytes.within(tag.size(), () -> {
            try {
                Object value = tag.type().get(0).equals("BoolProperty")
                        ? tag.flag()
                        : value(tag.type(), tag.size() == NAME_BYTES, depth);
                return bytes.remaining() == 0 ? value : new Opaque("it is longer than a value of its type");
            } catch (UnreadableAsset e) {
                return new Opaque(e.reason());
            }
        });
    }

    private Object value(List<String> type, boolean sizeOfName, int depth) {
        return switch (part(type, 0)) {
            case "FloatProperty" -> bytes.float32();
            case "DoubleProperty" -> Double.longBitsToDouble(bytes.int64());
            case "IntProperty" -> bytes.int32();
            case "ByteProperty" -> sizeOfName ? tables.readName() : (Object) bytes.uint8();
            case "NameProperty", "EnumProperty" -> tables.readName();
            case "StrProperty" -> bytes.string();
            case "ObjectProperty", "ClassProperty" -> Objects.requireNonNullElse(tables.readReference(), Nothing.NULL);
            case "FieldPathProperty" -> fieldPath();
            case "ArrayProperty" -> array(type.subList(1, type.size()), depth + 1);
            case "StructProperty" -> struct(part(type, 1), depth + 1);
            default -> throw new UnreadableAsset("its type is not one that rules need");
        };
    }

    /** A property of a class, as a path whose outer is that class. */
    private Object fieldPath() {
        List<Object> names = items(bytes.count(NAME_BYTES), tables::readName);
        // In its first form the class and its package end the list, and no reference follows.
        if (bytes.remaining() == 0 && names.size() == 3) {
            return new ObjectPath((String) names.get(2), (String) names.get(1), (String) names.get(0));
        }
        ObjectPath owner = bytes.remaining() == 0 ? null : tables.readReference();
        return owner == null || names.isEmpty()
                ? Nothing.NULL
                : new ObjectPath(owner.packageName(), owner.name(), (String) names.get(0));
    }

    private List<Object> array(List<String> itemType, int depth) {
        int count = bytes.count(1);
        boolean sizeOfName = bytes.remaining() == (long) count * NAME_BYTES;
        if (count == 0) {
            bytes.skip(bytes.remaining());
            return List.of();
        }
        List<String> type = part(itemType, 0).equals("StructProperty") && !version.has(Change.TYPE_TREES)
                ? typeOfStructs()
                : itemType;
        return items(count, () -> value(type, sizeOfName, depth));
    }

    private List<String> typeOfStructs() {
        PropertyTag tag = PropertyTag.read(bytes, tables, version);
        if (tag == null || !tag.type().get(0).equals("StructProperty")) {
            throw UnreadableAsset.damaged("an array does not say what it holds");
        }
        return tag.type();
    }

    private Object struct(String type, int depth) {
        return switch (type) {
            case "GameplayTagContainer" -> items(bytes.count(NAME_BYTES), tables::readName);
            case "GameplayEffectVersion" -> bytes.uint8();
            case "SimpleCurveKey" -> CurvePoint.readSimple(bytes);
            case "RichCurveKey" -> CurvePoint.readRich(bytes);
            default -> properties(type, depth);
        };
    }

    private static List<Object> items(int count, Supplier<Object> item) {
        List<Object> items = new ArrayList<>();
        while (items.size() < count) {
            items.add(item.get());
        }
        return items;
    }

    private static String part(List<String> type, int index) {
        return index < type.size() ? type.get(index) : "";
    }
}
