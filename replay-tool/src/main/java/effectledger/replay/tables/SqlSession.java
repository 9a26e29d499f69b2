package effectledger.replay.tables;

import effectledger.replay.Fight;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB over the tables of some fights. It needs no network. A query can read and write the caller's files, as in
 * DuckDB's own shell, so run only the caller's own.
 */
public final class SqlSession implements FightSink {
    private static final Pattern NEEDS_REAL_TABLES = Pattern.compile("(?i);\\s*+\\S|\\bpivot\\b");

    private static final String MEMORY_LIMIT = "1GB";
    private static final int MOST_THREADS = 4;

    private final Database database;
    private final Map<String, HeldMatch> held = new HashMap<>();

    private SqlSession() {
        database = Database.open(
                MEMORY_LIMIT, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
    }

    /** Empty tables, to {@link #add} fights to. */
    public static SqlSession open() {
        SqlSession session = new SqlSession();
        session.database.createTables();
        return session;
    }

    /** The tables of a {@link ParquetFolder}, read where they lie. No fight can be added. */
    public static SqlSession overExport(Path folder) {
        ParquetFolder.settle(folder);
        if (!Files.isDirectory(folder.resolve(Tables.EVENTS.name()))) {
            throw new TableError(folder + ": no tables were exported here. Write them with \"export --parquet\".");
        }
        SqlSession session = new SqlSession();
        try {
            for (Table<?> table : Tables.ALL) {
                String columns =
                        table.columns().map(column -> '"' + column.name() + '"').collect(Collectors.joining(", "));
                session.database.execute("CREATE VIEW " + table.name() + " AS SELECT " + columns + " FROM "
                        + ExportPaths.scan(folder, table));
            }
        } catch (TableError e) {
            session.close();
            throw e;
        }
        return session;
    }

    /** A warning, if the query asks an export's folder for something that it holds for only some matches. */
    public static Optional<String> caveat(Path folder, String query) throws IOException {
        return OlderFiles.caveat(folder, query);
    }

    /** Finds a mistake in a single statement before any fight is loaded. It runs nothing. */
    public void check(String query) {
        // The driver runs all statements but the last while it prepares, and a PIVOT's columns come from the data.
        if (NEEDS_REAL_TABLES.matcher(query).find()) {
            return;
        }
        try (SqlSession empty = open()) {
            empty.database.prepare(given(query)).close();
        } catch (SQLException e) {
            throw Database.error(e);
        }
    }

    @Override
    public long add(Fight fight, @Nullable Instant arrivedAt, LongConsumer progress) {
        HeldMatch known = held.get(fight.match());
        if (known != null) {
            known.requireSameFight(fight, database, Tables.EVENTS::name);
        }
        NewEvents newEvents = NewEvents.of(fight, arrivedAt, known);
        if (newEvents.events() > 0) {
            held.put(fight.match(), database.load(newEvents, progress));
        }
        progress.accept(fight.lastSeq());
        return newEvents.events();
    }

    /** The rows of the query's last statement. They lie outside the Java heap until they are closed. */
    public Rows query(String query) {
        try {
            return new Rows(database.prepare(given(query)));
        } catch (SQLException e) {
            throw Database.error(e);
        }
    }

    @Override
    public void close() {
        database.close();
    }

    private static String given(String query) {
        if (query.isBlank()) {
            throw new TableError(
                    "The query is empty. SHOW TABLES lists the tables, and DESCRIBE hits the columns of one.");
        }
        return query;
    }
}
