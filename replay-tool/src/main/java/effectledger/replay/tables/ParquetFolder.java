package effectledger.replay.tables;

import effectledger.replay.Fight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder of Parquet tables, partitioned by day. Fights are written in batches, the last of them on closing, and each
 * batch goes in whole or not at all. The files themselves are the only record of what has been exported. One export at
 * a time may have a folder open.
 */
public final class ParquetFolder implements FightSink {
    private static final String MEMORY_LIMIT = "384MB";

    private final Path folder;
    private final FolderLock lock;
    private final Database database;
    private final OlderFiles olderFiles;
    private final SharedFiles sharedFiles;
    /** What the files and the batch hold between them. */
    private final Map<String, HeldMatch> held = new HashMap<>();

    private Batch batch;
    private boolean writeFailed;
    private long renewedMatches;

    private ParquetFolder(Path folder, FolderLock lock) throws IOException {
        this.folder = folder;
        this.lock = lock;
        Staging staging = new Staging(folder);
        staging.settle();
        olderFiles = new OlderFiles(folder);
        // It only merges and trims files here, and a second thread would hold a second row group in memory.
        database = Database.open(MEMORY_LIMIT, 1);
        batch = new Batch(database.scratchFolder());
        sharedFiles = new SharedFiles(folder, database, staging);
        try {
            olderFiles.widenFindings(database, staging);
            readHeldMatches();
        } catch (IOException | TableError e) {
            database.close();
            throw e;
        }
    }

    /** Makes the folder if need be, and finishes or clears away what an interrupted export left. */
    public static ParquetFolder open(Path folder) {
        try {
            FolderLock lock = FolderLock.take(Files.createDirectories(folder));
            if (lock == null) {
                throw new TableError(folder + ": another export is writing here. Wait for it to finish.");
            }
            try {
                return new ParquetFolder(folder.toAbsolutePath(), lock);
            } catch (IOException | TableError e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Finishes a commit that a crash cut short, for a reader. A running export will finish its own in a moment. */
    static void settle(Path folder) {
        Staging staging = new Staging(folder);
        if (!staging.isUnsettled()) {
            return;
        }
        try (FolderLock lock = FolderLock.take(folder)) {
            if (lock != null) {
                staging.settle();
            }
        } catch (IOException e) {
            throw new TableError(
                    folder + ": an export was cut short, and its files cannot be moved into place (" + e.getMessage()
                            + "). Export to it again, as someone who may write there.",
                    e);
        }
    }

    /** The last event up to which the folder has all of the match's rows; 0 if it has none, or an older export's. */
    public long exportedSeq(String match) {
        HeldMatch known = held.get(match);
        return known == null || olderFiles.holds(match) ? 0 : known.lastSeq();
    }

    /** How many matches of an older export have been written afresh, with the rows and columns that they lacked. */
    public long renewedMatches() {
        return renewedMatches;
    }

    @Override
    public long add(Fight fight, @Nullable Instant arrivedAt, LongConsumer progress) {
        if (writeFailed) {
            throw new IllegalStateException("After a failed write, only opening the folder again tells what it holds");
        }
        HeldMatch known = held.get(fight.match());
        if (known != null) {
            known.requireSameFight(fight, database, () -> writtenEvents(known.matchColumns(fight)));
        }
        NewEvents newEvents = NewEvents.of(fight, arrivedAt, known);
        if (olderFiles.holds(fight.match()) && fight.lastSeq() >= newEvents.heldSeq()) {
            load(newEvents.fromTheStart(), progress);
            renewedMatches++;
        } else if (newEvents.events() > 0) {
            load(newEvents, progress);
        }
        progress.accept(fight.lastSeq());
        return newEvents.events();
    }

    /** Writes the fights that were added whole, even if a later one failed. */
    @Override
    public void close() {
        try (lock;
                database) {
            writeBatch();
        }
    }

    private void readHeldMatches() throws IOException {
        List<Path> files = ExportPaths.files(Files.createDirectories(folder.resolve(Tables.MATCHES.name())));
        if (files.isEmpty()) {
            return;
        }
        try {
            database.rows(
                            row -> Map.entry(row.getString(1), HeldMatch.of(row)),
                            "SELECT \"match\", " + HeldMatch.COLUMNS + " FROM " + ExportPaths.scan(files))
                    .forEach(match -> held.put(match.getKey(), match.getValue()));
        } catch (TableError e) {
            // DuckDB's first line names the file, and the rest quotes our query.
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new TableError(
                    folder + ": cannot tell which matches are here (" + cause + "). Restore that file, or remove its"
                            + " day from every table and export those matches again.",
                    e);
        }
    }

    private void load(NewEvents newEvents, LongConsumer progress) {
        String match = newEvents.matchColumns().match();
        if (batch.begun(match)) {
            // A file cannot take back the rows that this part replaces.
            writeBatch();
        }
        try {
            held.put(match, batch.add(newEvents, progress));
        } finally {
            writeFailed = batch.files().isBroken();
        }
        batch.replace(olderFiles.take(match));
        if (batch.isFull()) {
            writeBatch();
        }
    }

    /** SQL for the events of the match's day, once all of them are in files. */
    private String writtenEvents(MatchColumns match) {
        writeBatch();
        try {
            return ExportPaths.scan(ExportPaths.files(ExportPaths.partition(folder, Tables.EVENTS, match.day())));
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    private void writeBatch() {
        if (writeFailed) {
            return;
        }
        // A failed write may have been committed, and a second try would then add its rows twice.
        writeFailed = true;
        try {
            if (!batch.isEmpty()) {
                sharedFiles.write(batch);
            }
            FileUtils.deleteDirectory(database.scratchFolder().toFile());
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
        batch = new Batch(database.scratchFolder());
        writeFailed = false;
    }

    private static TableError unwritable(Path folder, IOException cause) {
        return new TableError(
                folder + ": cannot write tables here (" + cause.getMessage() + "). Name a folder, not a file, that you"
                        + " may write to and that has room.",
                cause);
    }
}
