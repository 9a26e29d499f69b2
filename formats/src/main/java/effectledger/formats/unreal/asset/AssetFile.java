package effectledger.formats.unreal.asset;

import effectledger.formats.unreal.asset.FormatVersion.Change;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An open asset. Opening reads only its header; any method may throw {@link UnreadableAsset}. */
public final class AssetFile {
    private static final long MOST_OBJECT_BYTES = 16 << 20;
    private static final int CONTROL_HAS_OVERRIDE = 2;

    /** A data table or a curve table, with its rows in order. */
    public record Table(Properties properties, Map<String, Properties> rows) {}

    private final AssetBytes bytes;
    private final FormatVersion version;
    private final AssetTables tables;
    private final PropertyReader reader;
    private long objectBytes;

    private AssetFile(AssetBytes bytes, String packageName) {
        AssetHeader header = AssetHeader.read(bytes);
        this.bytes = bytes;
        this.version = header.version();
        this.tables = new AssetTables(bytes, header, packageName);
        this.reader = new PropertyReader(bytes, tables, version);
    }

    /** Opens a file for as long as {@code use} runs. {@code packageName} is what other assets call it. */
    public static <T> T read(Path file, String packageName, Function<AssetFile, T> use) {
        try (FileChannel channel = FileChannel.open(file)) {
            return use.apply(new AssetFile(new AssetBytes(channel), packageName));
        } catch (AccessDeniedException e) {
            throw new UnreadableAsset("you have no permission to read the file");
        } catch (IOException e) {
            throw new UnreadableAsset("it cannot be read: " + e.getMessage());
        }
    }

    public boolean savedSince54() {
        return version.has(Change.TYPE_TREES);
    }

    /** Whether any of these is the name of a type, a property or an object in the file. */
    public boolean mentionsAny(Set<String> names) {
        return tables.names().stream().anyMatch(names::contains);
    }

    public List<Export> exports() {
        return tables.topExports();
    }

    public List<Export> exportsIn(Export outer) {
        return tables.exportsIn(outer.path().name());
    }

    public Properties properties(Export export) {
        return object(export, properties -> properties);
    }

    public Table dataTable(Export export) {
        return object(export, properties -> table(properties, 0));
    }

    public Table curveTable(Export export) {
        try {
            // One byte says whether the curves are simple or rich, which their keys show too.
            return object(export, properties -> table(properties, 1));
        } catch (UnreadableAsset e) {
            if (version.has(Change.CURVE_TABLE_MODE)) {
                throw e;
            }
            return object(export, properties -> table(properties, 0));
        }
    }

    /** Where a redirector leads. */
    public Optional<ObjectPath> destination(Export export) {
        return object(export, properties -> {
            skipGuid();
            return Optional.ofNullable(tables.readReference());
        });
    }

    private Table table(Properties properties, int bytesBeforeRows) {
        skipGuid();
        int count = bytes.count(16);
        bytes.skip(count == 0 ? 0 : bytesBeforeRows);
        Map<String, Properties> rows = new LinkedHashMap<>();
        for (int row = 0; row < count; row++) {
            rows.put(tables.readName(), reader.read());
        }
        return new Table(properties, rows);
    }

    private void skipGuid() {
        bytes.skip(bytes.int32() == 0 ? 0 : 16);
    }

    private <T> T object(Export export, Function<Properties, T> rest) {
        objectBytes += export.size();
        if (objectBytes > MOST_OBJECT_BYTES) {
            throw new UnreadableAsset("its data is larger than the limit of 16 MiB");
        }
        bytes.seek(export.offset());
        return bytes.within(export.size(), () -> {
            if (version.has(Change.CONTROL_BYTE) && (bytes.uint8() & CONTROL_HAS_OVERRIDE) != 0) {
                bytes.skip(1);
            }
            return rest.apply(reader.read());
        });
    }
}
