package effectledger.replay.tables;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBAppender;

/** A table whose rows come from values of type {@code R}. Its own columns lie between those of {@link MatchColumns}. */
record Table<R>(String name, Growth growth, List<Column<R>> own) {

    /** What happens to a match's rows when the match has grown. */
    enum Growth {
        /** They stay, and the new events add more. */
        APPENDED,
        /** They say how things stand, so they are written again. */
        REPLACED
    }

    Stream<Column<?>> columns() {
        return Stream.<List<? extends Column<?>>>of(List.of(MatchColumns.MATCH), own, MatchColumns.TRAILING)
                .flatMap(List::stream);
    }

    String createStatement() {
        return columns()
                .map(column -> '"' + column.name() + "\" " + column.type())
                .collect(Collectors.joining(", ", "CREATE OR REPLACE TABLE " + name + " (", ")"));
    }

    /** A query with this table's columns and no rows. */
    String noRows() {
        return columns()
                .map(column -> "NULL::" + column.type() + " AS \"" + column.name() + '"')
                .collect(Collectors.joining(", ", "SELECT ", " WHERE false"));
    }

    /** SQL that gives the rows of a table function with all of this table's columns, in their order. */
    String withEveryColumn(String rows) {
        return "(" + noRows() + " UNION ALL BY NAME FROM " + rows + ")";
    }

    void append(DuckDBAppender appender, MatchColumns matchColumns, R row) throws SQLException {
        appender.beginRow();
        MatchColumns.MATCH.cell().append(appender, matchColumns);
        for (Column<R> column : own) {
            column.cell().append(appender, row);
        }
        for (Column<MatchColumns> column : MatchColumns.TRAILING) {
            column.cell().append(appender, matchColumns);
        }
        appender.endRow();
    }
}
