package effectledger.cli.command.ask;

import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.DataWriter;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.TextTable;
import effectledger.formats.json.Json;
import effectledger.replay.tables.CsvWriter;
import effectledger.replay.tables.Rows;
import effectledger.replay.tables.SqlSession;
import effectledger.replay.whatif.Change;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        description = "Query the tables of fights with DuckDB's SQL.",
        footer = {
            "  ledger sql 'show tables' duel.fight",
            "  ledger sql 'select source, sum(amount) from hits group by all' duel honest",
            "  ledger sql 'from deaths' duel honest --rules patch.yaml",
            "  ledger sql 'select * from findings' --since 2026-01-31 --csv"
        })
public final class SqlCommand extends Subcommand {
    @CommandLine.Parameters(index = "0", paramLabel = "QUERY", description = "The query.")
    String query = "";

    @CommandLine.Parameters(
            index = "1..*",
            paramLabel = "FIGHT",
            description = "A .fight file or the id of a match; or one folder that \"export --parquet\" wrote."
                    + " Default: the server's matches.")
    List<String> fights = new ArrayList<>();

    @Option(names = "--csv", description = "Print CSV.")
    boolean csv;

    @Mixin
    PatchOptions patch = new PatchOptions();

    @Mixin
    FightSelection selection = new FightSelection();

    public SqlCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        if (csv && json) {
            throw Failure.badInput("Give --csv or --json, not both.");
        }
        selection.refuseFiltersWith(fights);
        boolean overExport = fights.size() == 1 && new File(fights.get(0), "matches").isDirectory();
        Change change = patch.ofTables();
        if (overExport && change != null) {
            throw Failure.badInput("Tables cannot be run again. Name fights with --rules, or export them with it.");
        }
        try (SqlSession sql = overExport ? SqlSession.overExport(Path.of(fights.get(0))) : SqlSession.open()) {
            if (overExport) {
                SqlSession.caveat(Path.of(fights.get(0)), query).ifPresent(terminal::note);
            } else {
                sql.check(query);
                selection.addTo(sql, session, fights, match -> 0, change);
            }
            try (Rows rows = sql.query(query)) {
                print(rows);
            }
        }
        return Failure.NONE;
    }

    private void print(Rows rows) throws IOException {
        if (csv) {
            CsvWriter.write(rows, new DataWriter(terminal));
        } else if (json) {
            while (terminal.isRead() && rows.hasNext()) {
                terminal.line(Json.MAPPER.writeValueAsString(byName(rows.columns(), rows.next())));
            }
        } else {
            printTable(rows);
        }
    }

    private void printTable(Rows rows) {
        List<TextTable.Column> columns = rows.columns().stream()
                .map(column -> new TextTable.Column(column.name(), column.numeric()))
                .toList();
        if (!rows.hasNext()) {
            terminal.note("No rows.");
        }
        try (TextTable table = new TextTable(terminal, columns)) {
            while (terminal.isRead() && rows.hasNext()) {
                table.row(rows.next().stream().map(Rows::text).toArray(String[]::new));
            }
        }
    }

    /** SQL lets two columns share a name and JSON does not, so the later one gets its position after it. */
    private static Map<String, @Nullable Object> byName(List<Rows.Column> columns, List<@Nullable Object> row) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i).name();
            cells.put(cells.containsKey(name) ? name + "_" + (i + 1) : name, row.get(i));
        }
        return cells;
    }
}
