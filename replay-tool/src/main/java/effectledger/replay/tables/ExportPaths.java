package effectledger.replay.tables;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where an export keeps its files: {@code <table>/day=<date>/<key>-<first seq>.parquet}. */
final class ExportPaths {
    /** What Hive, Spark, Arrow and DuckDB all read as a null partition value. */
    private static final String NO_DAY = "__HIVE_DEFAULT_PARTITION__";

    private ExportPaths() {}

    /** A match id may hold any character and be longer than a file's name, so files go by a digest of it. */
    static String key(String match) {
        return UUID.nameUUIDFromBytes(match.getBytes(StandardCharsets.UTF_8)).toString();
    }

    static String partition(@Nullable LocalDate day) {
        return "day=" + Objects.toString(day, NO_DAY);
    }

    /** The file, from the export's folder, for rows that begin at an event. */
    static Path file(Table<?> table, String partition, String match, long firstSeq) {
        long part = table.growth() == Table.Growth.REPLACED ? 1 : firstSeq;
        return Path.of(table.name(), partition, key(match) + "-" + part + ".parquet");
    }

    /** SQL that reads one match's files of a table. */
    static String scan(Path folder, Table<?> table, String partition, String match) {
        return "read_parquet(" + glob(folder, table, partition + "/" + key(match) + "-*") + ")";
    }

    /** SQL that reads a whole table. The columns that an older export lacks read as null. */
    static String scan(Path folder, Table<?> table) {
        boolean hasGrown = table.equals(Tables.FINDINGS);
        String files = "read_parquet(" + glob(folder, table, "*/*") + ", hive_partitioning = true,"
                + " hive_types = {'day': DATE}, union_by_name = " + hasGrown + ")";
        return hasGrown ? withEveryColumn(table, files) : files;
    }

    /** SQL that gives the rows of a table function with all the columns of a table, in its order. */
    static String withEveryColumn(Table<?> table, String rows) {
        return table.columns()
                .map(column -> "NULL::" + column.type() + " AS \"" + column.name() + '"')
                .collect(Collectors.joining(", ", "(SELECT ", " WHERE false UNION ALL BY NAME FROM " + rows + ")"));
    }

    static String glob(Path folder, Table<?> table, String files) {
        return Database.literal(escaped(folder) + "/" + table.name() + "/" + files + ".parquet");
    }

    /** SQL for one file's name, which a reader would otherwise take for a pattern. */
    static String literally(Path file) {
        return Database.literal(escaped(file));
    }

    private static String escaped(Path path) {
        return path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
    }
}
