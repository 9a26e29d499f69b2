package effectledger.replay.tables;

import static java.util.stream.Collectors.joining;

import effectledger.replay.Fight;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Short ways to fill tables and to read them as text. */
final class Queries {
    private Queries() {}

    static SqlSession session(Fight... fights) {
        SqlSession sql = SqlSession.open();
        for (Fight fight : fights) {
            sql.add(fight, null, seq -> {});
        }
        return sql;
    }

    static long export(Path folder, Fight fight) {
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            return out.add(fight, null, seq -> {});
        }
    }

    /** Each row as its cells between bars. */
    static List<String> lines(SqlSession sql, String query) {
        List<String> lines = new ArrayList<>();
        try (Rows rows = sql.query(query)) {
            rows.forEachRemaining(row -> lines.add(row.stream().map(Rows::text).collect(joining("|"))));
        }
        return lines;
    }

    static List<String> lines(Path export, String query) {
        try (SqlSession sql = SqlSession.overExport(export)) {
            return lines(sql, query);
        }
    }

    /** Every row of every table, in a fixed order. */
    static List<String> everything(SqlSession sql) {
        try (sql) {
            return Tables.ALL.stream()
                    .flatMap(
                            table -> lines(sql, "FROM " + table.name()).stream().sorted())
                    .toList();
        }
    }
}
