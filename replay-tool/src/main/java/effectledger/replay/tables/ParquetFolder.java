package effectledger.replay.tables;

import effectledger.replay.Fight;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder of Parquet tables, partitioned by day. Each fight goes in whole or not at all, and the files themselves are
 * the only record of what has been exported. One export at a time may have a folder open.
 */
public final class ParquetFolder implements FightSink {
    private static final String MEMORY_LIMIT = "384MB";

    private final Path folder;
    private final FileChannel lock;
    private final Staging staging;
    private final Database database;
    /** The partition of each exported match, by the name of its file in {@code matches}. */
    private final Map<Path, String> partitions = new HashMap<>();

    private ParquetFolder(Path folder, FileChannel lock) throws IOException {
        this.folder = folder;
        this.lock = lock;
        this.staging = new Staging(folder);
        staging.settle();
        Path matches = Files.createDirectories(folder.resolve(Tables.MATCHES.name()));
        for (Path file : Staging.filesIn(matches)) {
            partitions.put(
                    file.getFileName(), matches.relativize(file).getName(0).toString());
        }
        // A second thread would hold a second row group in memory, and reading the fight is the slower part anyway.
        this.database = Database.open(MEMORY_LIMIT, 1);
        try {
            widenOlderFindings();
        } catch (IOException | TableError e) {
            database.close();
            throw e;
        }
    }

    /** Most readers take a table's columns from one of its files, so those of release 0.1.0 get the later ones as nulls. */
    private void widenOlderFindings() throws IOException {
        Table<?> table = Tables.FINDINGS;
        Path files = folder.resolve(table.name());
        if (!Files.isDirectory(files) || Staging.filesIn(files).isEmpty()) {
            return;
        }
        List<String> older = database.texts("SELECT file_name FROM parquet_schema("
                + ExportPaths.glob(folder, table, "*/*") + ") GROUP BY ALL HAVING NOT bool_or(name = 'suspect')");
        for (String name : older) {
            Path file = Path.of(name);
            String rows = "read_parquet(" + ExportPaths.literally(file) + ", hive_partitioning = false)";
            copy(ExportPaths.withEveryColumn(table, rows), staging.stage(folder.relativize(file)));
        }
        if (!older.isEmpty()) {
            staging.commit();
        }
    }

    /** Makes the folder if need be, and finishes or clears away what an interrupted export left. */
    public static ParquetFolder open(Path folder) {
        FileChannel lock = null;
        try {
            Files.createDirectories(folder);
            lock = FileChannel.open(folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
            return new ParquetFolder(folder.toAbsolutePath(), lock);
        } catch (OverlappingFileLockException e) {
            IOUtils.closeQuietly(lock);
            throw new TableError(folder + ": another export is writing here. Wait for it to finish.", e);
        } catch (IOException e) {
            IOUtils.closeQuietly(lock);
            throw unwritable(folder, e);
        } catch (TableError e) {
            IOUtils.closeQuietly(lock);
            throw e;
        }
    }

    /** The last event of the match that the folder holds; 0 if it holds none. */
    public long exportedSeq(String match) {
        return holding(match).map(HeldMatch::lastSeq).orElse(0L);
    }

    @Override
    public long add(Fight fight, @Nullable Instant arrivedAt, LongConsumer progress) {
        NewEvents newEvents =
                NewEvents.of(fight, arrivedAt, holding(fight.match()).orElse(null));
        if (newEvents.events() > 0) {
            database.createTables();
            database.load(newEvents, progress);
            write(newEvents.matchColumns(), newEvents.heldSeq() + 1);
        }
        progress.accept(fight.lastSeq());
        return newEvents.events();
    }

    @Override
    public void close() {
        try {
            database.close();
        } finally {
            IOUtils.closeQuietly(lock);
        }
    }

    private void write(MatchColumns matchColumns, long firstSeq) {
        String partition = ExportPaths.partition(matchColumns.day());
        try {
            staging.settle();
            for (Table<?> table : Tables.ALL) {
                // Readers fail on a table with no file, so its first file is written even with no rows.
                if (hasRows(table) || !Files.exists(folder.resolve(table.name()))) {
                    copy(
                            table.name(),
                            staging.stage(ExportPaths.file(table, partition, matchColumns.match(), firstSeq)));
                }
            }
            staging.commit();
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
        partitions.put(matchFile(matchColumns.match()), partition);
    }

    private boolean hasRows(Table<?> table) {
        return database.value(Integer.class, "SELECT 1 FROM " + table.name() + " LIMIT 1")
                .isPresent();
    }

    private void copy(String rows, Path file) {
        database.execute("COPY (SELECT * EXCLUDE (\"day\") FROM " + rows + ") TO " + Database.literal(file.toString())
                + " (FORMAT parquet, COMPRESSION zstd)");
    }

    private Optional<HeldMatch> holding(String match) {
        return Optional.ofNullable(partitions.get(matchFile(match)))
                .map(partition -> new HeldMatch(
                        database,
                        match,
                        ExportPaths.scan(folder, Tables.MATCHES, partition, match),
                        ExportPaths.scan(folder, Tables.EVENTS, partition, match)));
    }

    private static Path matchFile(String match) {
        return ExportPaths.file(Tables.MATCHES, "", match, 1).getFileName();
    }

    private static TableError unwritable(Path folder, IOException cause) {
        return new TableError(
                folder + ": cannot write tables here (" + cause.getMessage() + "). Name a folder, not a file, that you"
                        + " may write to and that has room.",
                cause);
    }
}
