package effectledger.replay.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet file, compressed with zstd. Rows gather in memory until their row group ends. The file is open only while
 * something is written to it, so there is nothing to close, and it can be read once it is finished.
 */
public final class ParquetWriter {
    /** As in the files that DuckDB writes beside these, for readers that compare schemas whole. */
    private static final String ROOT = "duckdb_schema";

    private static final int GROUP_ROWS = 1 << 16;
    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    private final Path file;
    private final Field[] fields;
    private final List<Leaf> leaves;
    private final List<RowGroup> groups = new ArrayList<>();
    private long fileBytes = MAGIC.length;
    private int gatheredRows;

    public ParquetWriter(Path file, List<Field> fields) throws IOException {
        this.file = Files.write(file, MAGIC);
        this.fields = fields.toArray(Field[]::new);
        leaves = fields.stream().flatMap(field -> field.leaves().stream()).toList();
    }

    /** Takes a value for each field, in their order. Any after those are ignored. */
    public void add(@Nullable Object[] row) throws IOException {
        for (int i = 0; i < fields.length; i++) {
            fields[i].add(row[i]);
        }
        if (++gatheredRows == GROUP_ROWS) {
            endRowGroup();
        }
    }

    /** About how much memory ending the row group would free. */
    public long gatheredBytes() {
        return leaves.stream().mapToLong(Leaf::bytes).sum();
    }

    public void endRowGroup() throws IOException {
        if (gatheredRows == 0) {
            return;
        }
        ByteArrayOutputStream pages = new ByteArrayOutputStream();
        List<ColumnChunk> chunks = new ArrayList<>();
        long plainBytes = 0;
        for (Leaf leaf : leaves) {
            ColumnMetaData chunk = leaf.drainTo(pages, fileBytes);
            plainBytes += chunk.getTotal_uncompressed_size();
            chunks.add(new ColumnChunk(0).setMeta_data(chunk));
        }
        groups.add(new RowGroup(chunks, plainBytes, gatheredRows)
                .setFile_offset(fileBytes)
                .setTotal_compressed_size(pages.size()));
        gatheredRows = 0;
        append(pages);
    }

    /** Writes the last rows and the footer, and returns the file. */
    public Path finish() throws IOException {
        endRowGroup();
        List<SchemaElement> schema = new ArrayList<>();
        schema.add(new SchemaElement(ROOT)
                .setRepetition_type(FieldRepetitionType.REQUIRED)
                .setNum_children(fields.length));
        Stream.of(fields).forEach(field -> schema.addAll(field.schema()));
        long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();

        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(
                new FileMetaData(1, schema, rows, groups)
                        .setCreated_by("effect-ledger version 1 (build 1)")
                        .setColumn_orders(
                                Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()))),
                footer);
        footer.write(new Bytes().room(Integer.BYTES).putInt(footer.size()).array());
        footer.write(MAGIC);
        append(footer);
        return file;
    }

    private void append(ByteArrayOutputStream bytes) throws IOException {
        try (OutputStream out = Files.newOutputStream(file, APPEND)) {
            bytes.writeTo(out);
        }
        fileBytes += bytes.size();
    }
}
