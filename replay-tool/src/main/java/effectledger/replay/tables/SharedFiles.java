package effectledger.replay.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a batch as one file for each table and day. No file is ever changed: it gives way to another. So that frequent
 * exports leave few files, a day's small ones are merged once there are enough, and a large one is left alone.
 */
final class SharedFiles {
    static final int MERGED_AT_FILES = 8;
    private static final long SMALL_BYTES = 8L << 20;

    private final Path folder;
    private final Database database;
    private final Staging staging;

    SharedFiles(Path folder, Database database, Staging staging) {
        this.folder = folder;
        this.database = database;
        this.staging = staging;
    }

    void write(Batch batch) throws IOException {
        Set<String> tablesWithAFile = new HashSet<>();
        for (Table<?> table : Tables.ALL) {
            if (!ExportPaths.sharedFiles(folder.resolve(table.name())).isEmpty()) {
                tablesWithAFile.add(table.name());
            }
        }
        for (LocalDate day : batch.days()) {
            stage(batch, day, tablesWithAFile);
        }
        staging.remove(batch.replacedFiles());
        staging.commit();

        for (Table<?> table : Tables.ALL) {
            for (LocalDate day : batch.days()) {
                mergeSmallFiles(ExportPaths.partition(folder, table, day));
            }
        }
        staging.commit();
    }

    private void stage(Batch batch, @Nullable LocalDate day, Set<String> tablesWithAFile) throws IOException {
        Path matches = batch.files().finish(Tables.MATCHES, day);
        String ofBatch = "\"match\" IN (SELECT \"match\" FROM " + ExportPaths.scan(List.of(matches)) + ")";
        for (Table<?> table : Tables.ALL) {
            Path partition = ExportPaths.partition(folder, table, day);
            if (table.growth() == Table.Growth.REPLACED && batch.hasGrownMatch(day)) {
                dropRows(partition, ofBatch);
            }
            // Readers fail on a table with no file, so its first is written even with no rows.
            if (tablesWithAFile.add(table.name()) || batch.files().hasRows(table, day)) {
                Path file =
                        table.equals(Tables.MATCHES) ? matches : batch.files().finish(table, day);
                if (batch.hasStrayRows()) {
                    writeFile("FROM " + ExportPaths.scan(List.of(file)) + " WHERE " + ofBatch, partition);
                } else {
                    Files.copy(file, staging.stage(ExportPaths.newFile(partition)));
                }
            }
        }
    }

    private void dropRows(Path partition, String dropped) throws IOException {
        for (Path file : ExportPaths.sharedFiles(partition)) {
            String rows = "FROM " + ExportPaths.scan(List.of(file));
            if (database.hasRows(rows + " WHERE " + dropped)) {
                String kept = rows + " WHERE NOT " + dropped;
                if (database.hasRows(kept)) {
                    writeFile(kept, partition);
                }
                staging.remove(List.of(file));
            }
        }
    }

    private void mergeSmallFiles(Path partition) throws IOException {
        List<Path> small = new ArrayList<>();
        for (Path file : ExportPaths.sharedFiles(partition)) {
            if (Files.size(file) < SMALL_BYTES) {
                small.add(file);
            }
        }
        if (small.size() >= MERGED_AT_FILES) {
            writeFile("FROM " + ExportPaths.scan(small), partition);
            staging.remove(small);
        }
    }

    private void writeFile(String query, Path partition) throws IOException {
        database.copy(query, staging.stage(ExportPaths.newFile(partition)));
    }
}
