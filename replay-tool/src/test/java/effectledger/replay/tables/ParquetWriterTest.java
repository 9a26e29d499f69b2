package effectledger.replay.tables;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.parquet.Field;
import effectledger.replay.parquet.ParquetWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB is the judge of the files that the ledger writes. */
class ParquetWriterTest {
    private static final List<String> TEXTS = List.of("", "orc", "Zoë", "\0", "🐉", "it's", "x".repeat(300));
    private static final List<Double> REALS = List.of(0.0, -0.0, 1.5, -1e300, Double.NEGATIVE_INFINITY, Double.NaN);

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    @Test
    void everyKindOfValueReadsBackInRunsAndAtRandom() throws IOException {
        ParquetWriter writer = new ParquetWriter(folder.resolve("all.parquet"), everyKind());
        List<List<Object>> written = new ArrayList<>();
        while (written.size() < 9_000) {
            Object[] row = randomRow(written.size());
            for (int copies = random.nextInt(50) == 0 ? random.nextInt(80) : 1; copies > 0; copies--) {
                writer.add(row);
                written.add(Arrays.asList(row));
            }
            // Groups of a few rows, and then one in which the ids outgrow their dictionary.
            if (written.size() < 300 && random.nextInt(5) == 0) {
                writer.endRowGroup();
            }
        }

        assertThat(query("SELECT * REPLACE (epoch_us(instant) AS instant) FROM " + scan(writer.finish())))
                .isEqualTo(written);
    }

    @Test
    void aFileWithNoRowsHasTheTypesThatDuckDbWouldGiveIt() throws IOException {
        Path ours = new ParquetWriter(folder.resolve("ours.parquet"), everyKind()).finish();
        Path theirs = folder.resolve("theirs.parquet");
        query("COPY (FROM " + scan(ours) + ") TO " + Database.literal(theirs.toString()));

        assertThat(query("SELECT column_type FROM (DESCRIBE FROM " + scan(ours) + ")"))
                .map(row -> row.get(0))
                .containsExactly(
                        "VARCHAR",
                        "VARCHAR",
                        "BOOLEAN",
                        "BIGINT",
                        "FLOAT",
                        "DOUBLE",
                        "TIMESTAMP WITH TIME ZONE",
                        "VARCHAR[]",
                        "MAP(VARCHAR, VARCHAR)");
        assertThat(declarations(ours)).isEqualTo(declarations(theirs));
    }

    @Test
    void theBoundsOfARowGroupHideNoRowFromAFilter() throws IOException {
        ParquetWriter writer = new ParquetWriter(
                folder.resolve("bounds.parquet"),
                List.of(Field.text("text"), Field.whole("whole"), Field.real("real")));
        for (Object[] row : List.of(new Object[] {"a", -1L, -0.0}, new Object[] {"é", 256L, -2.0})) {
            writer.add(row);
        }
        writer.endRowGroup();
        writer.add(new Object[] {null, null, Double.NaN});
        String rows = "SELECT count(*) FROM " + scan(writer.finish()) + " WHERE ";

        assertThat(List.of(
                        "text = 'a'",
                        "text = 'é'",
                        "text IS NULL",
                        "whole < 0",
                        "whole > 255",
                        "real = 0",
                        "real < -1",
                        "real > 9"))
                .allSatisfy(filter -> assertThat(query(rows + filter)).containsExactly(List.of(1L)));
    }

    private static List<Field> everyKind() {
        return List.of(
                Field.text("id"),
                Field.text("text"),
                Field.flag("flag"),
                Field.whole("whole"),
                Field.amount("amount"),
                Field.real("real"),
                Field.instant("instant"),
                Field.texts("texts"),
                Field.pairs("pairs"));
    }

    private Object[] randomRow(int number) {
        List<String> some = TEXTS.subList(0, random.nextInt(4));
        Object[] row = {
            "id " + number,
            TEXTS.get(random.nextInt(TEXTS.size())),
            random.nextBoolean(),
            random.nextLong(),
            random.nextFloat(),
            REALS.get(random.nextInt(REALS.size())),
            random.nextLong(1L << 55),
            some,
            some.stream().collect(Collectors.toMap(key -> key, key -> key + random.nextInt(700)))
        };
        row[random.nextInt(row.length)] = null;
        return row;
    }

    private static List<List<Object>> declarations(Path file) {
        return query(
                "SELECT name, type, repetition_type, num_children, converted_type, logical_type FROM parquet_schema("
                        + ExportPaths.list(List.of(file)) + ") OFFSET 1");
    }

    private static String scan(Path file) {
        return ExportPaths.scan(List.of(file));
    }

    private static List<List<Object>> query(String sql) {
        List<List<Object>> all = new ArrayList<>();
        try (SqlSession session = SqlSession.open();
                Rows rows = session.query(sql)) {
            rows.forEachRemaining(all::add);
        }
        return all;
    }
}
