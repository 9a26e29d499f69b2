package effectledger.replay.tables;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A column's name, its type, and how a row of type {@code R} gives its cell. */
record Column<R>(String name, Type type, Getter<R, ?> cell) {
    /** A cell is null, or of the class that its SQL type suggests. An instant is a number of microseconds. */
    enum Type {
        TEXT("VARCHAR"),
        FLAG("BOOLEAN"),
        WHOLE("BIGINT"),
        AMOUNT("FLOAT"),
        REAL("DOUBLE"),
        INSTANT("TIMESTAMPTZ"),
        DATE("DATE"),
        TEXTS("VARCHAR[]"),
        PAIRS("MAP(VARCHAR, VARCHAR)");

        final String sql;

        Type(String sql) {
            this.sql = sql;
        }
    }

    /** Reads a value that may be absent. */
    interface Getter<R, V> {
        @Nullable
        V get(R row);
    }

    static <R> Column<R> text(String name, Getter<R, String> getter) {
        return new Column<>(name, Type.TEXT, getter);
    }

    static <R> Column<R> label(String name, Getter<R, Enum<?>> getter) {
        return converted(name, Type.TEXT, getter, Enum::name);
    }

    static <R> Column<R> flag(String name, Getter<R, Boolean> getter) {
        return new Column<>(name, Type.FLAG, getter);
    }

    static <R> Column<R> whole(String name, Getter<R, Number> getter) {
        return new Column<>(name, Type.WHOLE, getter);
    }

    static <R> Column<R> amount(String name, Getter<R, Float> getter) {
        return new Column<>(name, Type.AMOUNT, getter);
    }

    static <R> Column<R> real(String name, Getter<R, Double> getter) {
        return new Column<>(name, Type.REAL, getter);
    }

    static <R> Column<R> seconds(String name, Getter<R, Long> micros) {
        return converted(name, Type.REAL, micros, value -> value / 1e6);
    }

    static <R> Column<R> instant(String name, Getter<R, Instant> getter) {
        return converted(name, Type.INSTANT, getter, value -> value.toEpochMilli() * 1000);
    }

    static <R> Column<R> date(String name, Getter<R, LocalDate> getter) {
        return new Column<>(name, Type.DATE, getter);
    }

    static <R> Column<R> texts(String name, Getter<R, List<String>> getter) {
        return new Column<>(name, Type.TEXTS, getter);
    }

    static <R> Column<R> pairs(String name, Getter<R, Map<String, String>> getter) {
        return new Column<>(name, Type.PAIRS, getter);
    }

    /** The same column, in a table whose rows each hold an {@code R}. */
    <W> Column<W> within(Function<W, R> part) {
        return new Column<>(name, type, row -> cell.get(part.apply(row)));
    }

    private static <R, V> Column<R> converted(String name, Type type, Getter<R, V> getter, Function<V, ?> conversion) {
        return new Column<>(name, type, row -> {
            V value = getter.get(row);
            return value == null ? null : conversion.apply(value);
        });
    }
}
