package effectledger.formats.unreal.asset;

import effectledger.formats.unreal.asset.FormatVersion.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An asset's names, imports and exports, which its properties refer to by number. */
final class AssetTables {
    private static final int DEEPEST_OUTER = 32;
    private static final ObjectPath CLASS = new ObjectPath("/Script/CoreUObject", "", "Class");

    private record Entry(int outer, String name) {}

    private record ExportEntry(int type, int parent, Entry entry, long size, long offset) {}

    private final AssetBytes bytes;
    private final FormatVersion version;
    private final String packageName;
    private final List<String> names = new ArrayList<>();
    private final List<Entry> imports = new ArrayList<>();
    private final List<ExportEntry> exports = new ArrayList<>();

    AssetTables(AssetBytes bytes, AssetHeader header, String packageName) {
        this.bytes = bytes;
        this.version = header.version();
        this.packageName = packageName;
        for (int left = header.names().open(bytes, 8); left > 0; left--) {
            names.add(bytes.string());
            bytes.skip(4);
        }
        for (int left = header.imports().open(bytes, 28); left > 0; left--) {
            imports.add(readImport());
        }
        for (int left = header.exports().open(bytes, 64); left > 0; left--) {
            exports.add(readExport());
        }
    }

    private Entry readImport() {
        bytes.skip(16); // its class
        Entry entry = new Entry(bytes.int32(), readName());
        bytes.skip(version.bytesSince(Change.IMPORT_PACKAGE, 8) + version.bytesSince(Change.OPTIONAL_RESOURCES, 4));
        return entry;
    }

    private ExportEntry readExport() {
        int type = bytes.int32();
        int parent = bytes.int32();
        bytes.skip(version.bytesSince(Change.EXPORT_TEMPLATE, 4));
        Entry entry = new Entry(bytes.int32(), readName());
        bytes.skip(4);
        boolean wide = version.has(Change.WIDE_EXPORT_SIZES);
        long size = wide ? bytes.int64() : bytes.int32();
        long offset = wide ? bytes.int64() : bytes.int32();
        bytes.checkInFile(offset, size);
        int flagBytes =
                24 + version.bytesSince(Change.INHERITED_FLAG, 4) + version.bytesSince(Change.OPTIONAL_RESOURCES, 4);
        bytes.skip(flagBytes
                + (version.has(Change.NO_EXPORT_GUID) ? 0 : 16)
                + version.bytesSince(Change.PRELOAD_COUNTS, 20)
                + version.bytesSince(Change.SCRIPT_OFFSETS, 16));
        return new ExportEntry(type, parent, entry, size, offset);
    }

    String readName() {
        int index = bytes.int32();
        int number = bytes.int32();
        if (index < 0 || index >= names.size()) {
            throw UnreadableAsset.damaged("it refers to a name that it lacks");
        }
        return number == 0 ? names.get(index) : names.get(index) + "_" + (number - 1);
    }

    @Nullable
    ObjectPath readReference() {
        return path(bytes.int32());
    }

    List<String> names() {
        return names;
    }

    /** The exports that lie in the package itself, and in no other object. */
    List<Export> topExports() {
        return exportsOf(0);
    }

    /** The exports that lie in a top one. */
    List<Export> exportsIn(String outer) {
        for (int i = 0; i < exports.size(); i++) {
            if (exports.get(i).entry().equals(new Entry(0, outer))) {
                return exportsOf(i + 1);
            }
        }
        return List.of();
    }

    private List<Export> exportsOf(int outer) {
        List<Export> found = new ArrayList<>();
        for (ExportEntry export : exports) {
            if (export.entry().outer() == outer) {
                ObjectPath type = path(export.type());
                ObjectPath path = new ObjectPath(
                        packageName,
                        outer == 0 ? "" : entry(outer).name(),
                        export.entry().name());
                found.add(new Export(
                        path, type == null ? CLASS : type, path(export.parent()), export.offset(), export.size()));
            }
        }
        return found;
    }

    private @Nullable ObjectPath path(int reference) {
        if (reference == 0) {
            return null;
        }
        List<String> outwards = new ArrayList<>();
        int outermost = reference;
        for (int next = reference; next != 0; next = entry(next).outer()) {
            if (outwards.size() == DEEPEST_OUTER) {
                throw UnreadableAsset.damaged("an object lies inside itself");
            }
            outwards.add(entry(next).name());
            outermost = next;
        }
        if (outermost > 0) {
            outwards.add(packageName);
        }
        int last = outwards.size() - 1;
        return new ObjectPath(outwards.get(last), last > 1 ? outwards.get(1) : "", outwards.get(0));
    }

    private Entry entry(int reference) {
        if (reference > exports.size() || reference < -imports.size()) {
            throw UnreadableAsset.damaged("it refers to an object that it lacks");
        }
        return reference > 0 ? exports.get(reference - 1).entry() : imports.get(-1 - reference);
    }
}
