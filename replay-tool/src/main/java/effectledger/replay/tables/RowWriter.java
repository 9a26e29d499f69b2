package effectledger.replay.tables;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Appends one match's rows to a database's tables. They are all there once it is closed. */
final class RowWriter implements RowSink, AutoCloseable {
    private final DuckDBConnection connection;
    private final @Nullable Object[] shared;
    private final Map<String, DuckDBAppender> appenders = new HashMap<>();

    RowWriter(DuckDBConnection connection, MatchColumns matchColumns) {
        this.connection = connection;
        shared = matchColumns.cells();
    }

    @Override
    public <R> void add(Table<R> table, R row) {
        try {
            DuckDBAppender appender = appenders.get(table.name());
            if (appender == null) {
                appender = connection.createAppender(table.name());
                appenders.put(table.name(), appender);
            }
            @Nullable Object[] cells = table.cells(shared, row);
            appender.beginRow();
            for (int i = 0; i < cells.length; i++) {
                append(appender, table.typeAt(i), cells[i]);
            }
            appender.endRow();
        } catch (SQLException e) {
            throw Database.error(e);
        }
    }

    private static DuckDBAppender append(DuckDBAppender to, Column.Type type, @Nullable Object cell)
            throws SQLException {
        if (cell == null) {
            return to.appendNull();
        }
        return switch (type) {
            case TEXT -> to.append((String) cell);
            case FLAG -> to.append((Boolean) cell);
            case WHOLE -> to.append(((Number) cell).longValue());
            case AMOUNT -> to.append((Float) cell);
            case REAL -> to.append((Double) cell);
            case INSTANT -> to.appendEpochMicros((Long) cell);
            case DATE -> to.append((LocalDate) cell);
            case TEXTS -> to.append((List<?>) cell);
            case PAIRS -> to.append((Map<?, ?>) cell);
        };
    }

    @Override
    public void close() throws SQLException {
        for (DuckDBAppender appender : appenders.values()) {
            // Closing alone would swallow a failure to write the last rows.
            appender.flush();
            appender.close();
        }
    }
}
