package effectledger.replay.tables;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.LongConsumer;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** A private DuckDB in bounded memory. What does not fit goes to a temporary folder, which closing removes. */
final class Database implements AutoCloseable {
    private final DuckDBConnection connection;
    private final Path scratch;

    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Database(DuckDBConnection connection, Path scratch) {
        this.connection = connection;
        this.scratch = scratch;
    }

    static Database open(String memoryLimit, int threads) {
        checkPlatform(System.getProperty("os.name"), System.getProperty("os.arch"));
        try {
            Path scratch = Files.createTempDirectory("ledger-tables");
            Properties settings = new Properties();
            settings.setProperty("memory_limit", memoryLimit);
            settings.setProperty("threads", Integer.toString(threads));
            settings.setProperty("temp_directory", scratch.toString());
            settings.setProperty("autoinstall_known_extensions", "false");
            // A streamed result loses the message of any error that arises while the query runs.
            settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "false");
            Database database = new Database(
                    DriverManager.getConnection("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class), scratch);
            database.execute("SET TimeZone = 'UTC'");
            return database;
        } catch (SQLException e) {
            throw error(e);
        } catch (IOException e) {
            throw new TableError("Cannot make a temporary folder: " + e.getMessage() + ". Check java.io.tmpdir.", e);
        }
    }

    static void checkPlatform(String system, String processor) {
        if (system.startsWith("Mac") && !processor.equals("aarch64")) {
            throw new TableError(
                    "SQL and Parquet need DuckDB, which has no library for Intel Macs. On Apple silicon, use"
                            + " a JDK built for arm64. Otherwise export fight files here, and read them on Linux.");
        }
    }

    /** DuckDB's own message names the mistake and shows its place in the query. */
    static TableError error(SQLException e) {
        return new TableError(String.valueOf(e.getMessage()).strip(), e);
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Leaves every table there and empty. */
    void createTables() {
        Tables.ALL.forEach(table -> execute(table.createStatement()));
    }

    /** Brings the match's rows up to date: all of them or none. */
    HeldMatch load(NewEvents newEvents, LongConsumer progress) {
        // The driver flushes every 2,048 rows, and a commit for each flush would double their cost.
        execute("BEGIN");
        HeldMatch loaded;
        try {
            if (newEvents.heldSeq() > 0) {
                deleteReplacedRows(newEvents.matchColumns().match());
            }
            loaded = append(newEvents, progress);
        } catch (RuntimeException e) {
            execute("ROLLBACK");
            throw e;
        }
        execute("COMMIT");
        return loaded;
    }

    /** A folder for other temporary files, which go with the database's own. */
    Path scratchFolder() {
        return scratch.resolve("files");
    }

    /** Writes a query's rows as a Parquet file. */
    void copy(String query, Path file) {
        execute("COPY (" + query + ") TO " + literal(file.toString()) + " (FORMAT parquet, COMPRESSION zstd)");
    }

    boolean hasRows(String query) {
        return value(Integer.class, "SELECT 1 FROM (" + query + ") LIMIT 1").isPresent();
    }

    private void deleteReplacedRows(String match) {
        for (Table<?> table : Tables.ALL) {
            if (table.growth() == Table.Growth.REPLACED) {
                execute("DELETE FROM " + table.name() + " WHERE \"match\" = ?", match);
            }
        }
    }

    private HeldMatch append(NewEvents newEvents, LongConsumer progress) {
        try (RowWriter out = new RowWriter(connection, newEvents.matchColumns())) {
            return newEvents.tabulate(out, progress);
        } catch (SQLException e) {
            throw error(e);
        }
    }

    void execute(String sql, Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters)) {
            statement.execute();
        } catch (SQLException e) {
            throw error(e);
        }
    }

    /** The first value of the query's first row, unless there is none or it is null. */
    <T> Optional<T> value(Class<T> type, String sql, Object... parameters) {
        try (PreparedStatement statement = prepare(sql, parameters);
                ResultSet result = statement.executeQuery()) {
            return result.next() ? Optional.ofNullable(type.cast(result.getObject(1))) : Optional.empty();
        } catch (SQLException e) {
            throw error(e);
        }
    }

    <T> List<T> rows(RowReader<T> reader, String sql) {
        try (PreparedStatement statement = prepare(sql);
                ResultSet result = statement.executeQuery()) {
            List<T> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        } catch (SQLException e) {
            throw error(e);
        }
    }

    PreparedStatement prepare(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < parameters.length; i++) {
            statement.setObject(i + 1, parameters[i]);
        }
        return statement;
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw error(e);
        } finally {
            FileUtils.deleteQuietly(scratch.toFile());
        }
    }
}
