package effectledger.testkit.unreal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** One {@code .uasset} file: a header, its three tables, and each export's data. */
final class TestAsset {
    private record Export(String name, String type, String parent, String outer, Consumer<AssetOutput> data) {}

    private record Import(int outer, String name) {}

    private final Engine engine;
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final List<Import> imports = new ArrayList<>();
    private final List<Export> exports = new ArrayList<>();

    TestAsset(Engine engine) {
        this.engine = engine;
    }

    /** {@code rest} writes what follows the properties. */
    TestAsset export(String name, String type, String parent, String outer, Stored stored, Consumer<AssetOutput> rest) {
        exports.add(new Export(name, type, parent, outer, out -> {
            stored.write(out.zeros(engine.since(Engine.UE_5_4) ? 1 : 0));
            rest.accept(out.int32(0));
        }));
        return this;
    }

    int nameIndex(String name) {
        return names.computeIfAbsent(name, added -> names.size());
    }

    int reference(String path) {
        if (path.isEmpty()) {
            return 0;
        }
        if (!path.startsWith("/")) {
            return 1 + exports.stream().map(Export::name).toList().indexOf(path);
        }
        int reference = 0;
        for (String part : path.split("\\.", -1)) {
            Import entry = new Import(reference, part);
            if (!imports.contains(entry)) {
                imports.add(entry);
            }
            reference = -1 - imports.indexOf(entry);
        }
        return reference;
    }

    byte[] bytes() {
        AssetOutput out = new AssetOutput(this, engine);
        // In this order, since each part adds to the tables of the next.
        List<byte[]> data =
                exports.stream().map(export -> out.aside(export.data())).toList();
        int exportBytes = out.aside(table -> writeExports(table, data, 0)).length;
        byte[] importTable = out.aside(this::writeImports);
        byte[] nameTable = out.aside(
                table -> names.keySet().forEach(name -> table.string(name).zeros(4)));

        int namesAt = out.aside(header -> writeHeader(header, 0, 0, 0, 0)).length;
        int importsAt = namesAt + nameTable.length;
        int exportsAt = importsAt + importTable.length;
        int dataAt = exportsAt + exportBytes;
        return out.aside(file -> {
            writeHeader(file, namesAt, importsAt, exportsAt, dataAt);
            writeExports(file.raw(nameTable).raw(importTable), data, dataAt);
            data.forEach(file::raw);
        });
    }

    private void writeHeader(AssetOutput out, int namesAt, int importsAt, int exportsAt, int size) {
        out.int32(0x9E2A83C1).int32(engine.legacy).int32(864).int32(engine.ue4);
        if (engine.since(Engine.UE_5_0)) {
            out.int32(engine.ue5);
        }
        out.int32(0);
        if (engine.since(Engine.UE_5_6)) {
            out.zeros(20).int32(size).int32(1).zeros(20);
        } else {
            out.int32(1).zeros(20).int32(size);
        }
        out.string("None").int32(0).int32(names.size()).int32(namesAt);
        out.zeros(engine.since(Engine.UE_5_1) ? 8 : 0)
                .string("0123456789ABCDEF")
                .zeros(8);
        out.int32(exports.size()).int32(exportsAt).int32(imports.size()).int32(importsAt);
    }

    private void writeImports(AssetOutput out) {
        for (Import entry : imports) {
            out.name("/Script/CoreUObject").name("Object").int32(entry.outer()).name(entry.name());
            if (engine.since(Engine.UE_4_27)) {
                out.name("None");
            }
            out.zeros(engine.since(Engine.UE_5_0) ? 4 : 0);
        }
    }

    private void writeExports(AssetOutput out, List<byte[]> data, int dataAt) {
        int offset = dataAt;
        for (int i = 0; i < exports.size(); i++) {
            Export export = exports.get(i);
            out.reference(export.type()).reference(export.parent()).int32(0).reference(export.outer());
            out.name(export.name()).int32(0).int64(data.get(i).length).int64(offset);
            out.zeros(12).zeros(engine.since(Engine.UE_5_1) ? 4 : 16).zeros(12);
            out.zeros(engine.since(Engine.UE_5_0) ? 4 : 0).zeros(20).zeros(engine.since(Engine.UE_5_4) ? 16 : 0);
            offset += data.get(i).length;
        }
    }
}
