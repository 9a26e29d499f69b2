package effectledger.replay.tables;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
                .map(column -> '"' + column.name() + "\" " + column.type().sql)
                .collect(Collectors.joining(", ", "CREATE OR REPLACE TABLE " + name + " (", ")"));
    }

    /** A query with this table's columns and no rows. */
    String noRows() {
        return columns()
                .map(column -> "NULL::" + column.type().sql + " AS \"" + column.name() + '"')
                .collect(Collectors.joining(", ", "SELECT ", " WHERE false"));
    }

    /** SQL that gives the rows of a table function with all of this table's columns, in their order. */
    String withEveryColumn(String rows) {
        return "(" + noRows() + " UNION ALL BY NAME FROM " + rows + ")";
    }

    Column.Type typeAt(int position) {
        if (position == 0) {
            return MatchColumns.MATCH.type();
        }
        return position <= own.size()
                ? own.get(position - 1).type()
                : MatchColumns.TRAILING.get(position - 1 - own.size()).type();
    }

    /** A row's cells, in the order of the columns. The shared ones are those of {@link MatchColumns#cells}. */
    @Nullable
    Object[] cells(@Nullable Object[] shared, R row) {
        @Nullable Object[] cells = new Object[shared.length + own.size()];
        cells[0] = shared[0];
        for (int i = 0; i < own.size(); i++) {
            cells[1 + i] = own.get(i).cell().get(row);
        }
        System.arraycopy(shared, 1, cells, 1 + own.size(), shared.length - 1);
        return cells;
    }
}
