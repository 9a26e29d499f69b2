package effectledger.replay.tables;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** A column's name, its SQL type, and how a row of type {@code R} fills it. */
record Column<R>(String name, String type, Cell<R> cell) {

    interface Cell<R> {
        void append(DuckDBAppender appender, R row) throws SQLException;
    }

    /** Reads a value that may be absent. */
    interface Getter<R, V> {
        @Nullable
        V get(R row);
    }

    static <R> Column<R> text(String name, Getter<R, String> getter) {
        return of(name, "VARCHAR", getter, DuckDBAppender::append);
    }

    static <R> Column<R> label(String name, Getter<R, Enum<?>> getter) {
        return of(name, "VARCHAR", getter, (appender, value) -> appender.append(value.name()));
    }

    static <R> Column<R> flag(String name, Getter<R, Boolean> getter) {
        return of(name, "BOOLEAN", getter, DuckDBAppender::append);
    }

    static <R> Column<R> whole(String name, Getter<R, Number> getter) {
        return of(name, "BIGINT", getter, (appender, value) -> appender.append(value.longValue()));
    }

    static <R> Column<R> amount(String name, Getter<R, Float> getter) {
        return of(name, "FLOAT", getter, DuckDBAppender::append);
    }

    static <R> Column<R> real(String name, Getter<R, Double> getter) {
        return of(name, "DOUBLE", getter, DuckDBAppender::append);
    }

    static <R> Column<R> seconds(String name, Getter<R, Long> micros) {
        return of(name, "DOUBLE", micros, (appender, value) -> appender.append(value / 1e6));
    }

    static <R> Column<R> instant(String name, Getter<R, Instant> getter) {
        return of(name, "TIMESTAMPTZ", getter, (to, value) -> to.appendEpochMicros(value.toEpochMilli() * 1000));
    }

    static <R> Column<R> date(String name, Getter<R, LocalDate> getter) {
        return of(name, "DATE", getter, DuckDBAppender::append);
    }

    static <R> Column<R> texts(String name, Getter<R, List<String>> getter) {
        return of(name, "VARCHAR[]", getter, DuckDBAppender::append);
    }

    static <R> Column<R> pairs(String name, Getter<R, Map<String, String>> getter) {
        return of(name, "MAP(VARCHAR, VARCHAR)", getter, DuckDBAppender::append);
    }

    /** The same column, in a table whose rows each hold an {@code R}. */
    <W> Column<W> within(Function<W, R> part) {
        return new Column<>(name, type, (appender, row) -> cell.append(appender, part.apply(row)));
    }

    private static <R, V> Column<R> of(String name, String type, Getter<R, V> getter, Cell<V> present) {
        return new Column<>(name, type, (appender, row) -> {
            V value = getter.get(row);
            if (value == null) {
                appender.appendNull();
            } else {
                present.append(appender, value);
            }
        });
    }
}
