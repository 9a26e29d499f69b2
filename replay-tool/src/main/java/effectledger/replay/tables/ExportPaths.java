package effectledger.replay.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where an export keeps its files: {@code <table>/day=<date>/part-<uuid>.parquet}. */
final class ExportPaths {
    /** What Hive, Spark, Arrow and DuckDB all read as a null partition value. */
    private static final String NO_DAY = "__HIVE_DEFAULT_PARTITION__";

    private static final String SHARED = "part-";
    private static final String PARQUET = ".parquet";

    private ExportPaths() {}

    static Path partition(Path folder, Table<?> table, @Nullable LocalDate day) {
        return folder.resolve(table.name()).resolve("day=" + Objects.toString(day, NO_DAY));
    }

    /** A name is never used again, so that a copy of the folder can be kept up to date by names alone. */
    static Path newFile(Path partition) {
        return partition.resolve(SHARED + UUID.randomUUID() + PARQUET);
    }

    /** The Parquet files of a table or a partition, which need not exist. */
    static List<Path> files(Path tree) throws IOException {
        return Files.isDirectory(tree)
                ? Staging.filesIn(tree).stream()
                        .filter(file -> file.toString().endsWith(PARQUET))
                        .toList()
                : List.of();
    }

    /** Any other file is one match's own: see {@link OlderFiles}. */
    static boolean isShared(Path file) {
        return file.getFileName().toString().startsWith(SHARED);
    }

    static List<Path> sharedFiles(Path tree) throws IOException {
        return files(tree).stream().filter(ExportPaths::isShared).toList();
    }

    /** SQL that reads some files of one table as they are, with no {@code day}. */
    static String scan(Collection<Path> files) {
        return "read_parquet(" + list(files) + ", hive_partitioning = false)";
    }

    /** SQL that reads a whole table. What an older export lacks reads as null columns, or as no rows. */
    static String scan(Path folder, Table<?> table) {
        if (OlderFiles.LACKED_TABLES.contains(table) && !Files.isDirectory(folder.resolve(table.name()))) {
            return "(" + table.noRows() + ")";
        }
        boolean hasGrown = table.equals(Tables.FINDINGS);
        String files = "read_parquet(" + glob(folder, table) + ", hive_partitioning = true,"
                + " hive_types = {'day': DATE}, union_by_name = " + hasGrown + ")";
        return hasGrown ? table.withEveryColumn(files) : files;
    }

    /** SQL for the names of some files, which a reader would otherwise take for patterns. */
    static String list(Collection<Path> files) {
        return files.stream().map(file -> Database.literal(escaped(file))).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String glob(Path folder, Table<?> table) {
        return Database.literal(escaped(folder) + "/" + table.name() + "/*/*" + PARQUET);
    }

    private static String escaped(Path path) {
        return path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]");
    }
}
