package effectledger.replay.tables;

import static effectledger.replay.report.Fights.arena;
import static effectledger.replay.tables.Queries.lines;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual to the tables: every column is described, and every query gives the result printed under it. */
class ManualTest {
    private static final Pattern EXAMPLE =
            Pattern.compile("## ([^\n]+)\n[^#]*?```sql\n(.*?)```\\s+```csv\n(.*?)```", Pattern.DOTALL);
    private static final Pattern COLUMN = Pattern.compile("(?m)^\\| (`.*?`) \\| (.*?) \\|");
    private static final List<String> NOT_OF_EVENTS = List.of("matches", "actors", "effect_intervals", "results");

    private static String page;

    @TempDir
    static Path export;

    @BeforeAll
    static void exportTheExamples() throws IOException {
        page = Files.readString(Checkout.ROOT.resolve("docs/tables.md"));
        Queries.export(export, arena("duel", "rules", "duel"));
        Queries.export(export, arena("honest", "rules", "honest"));
        Queries.export(export, arena("cheating", "rules", "cheating"));
        Queries.export(export, arena("duel", "patch", "rematch"));
    }

    @TestFactory
    Stream<DynamicTest> eachQueryGivesTheResultShown() {
        List<MatchResult> examples =
                EXAMPLE.matcher(Checkout.text("docs/queries.md")).results().toList();
        assertThat(examples).hasSize(9);
        return examples.stream()
                .map(example -> DynamicTest.dynamicTest(example.group(1), () -> {
                    StringBuilder csv = new StringBuilder();
                    try (SqlSession sql = SqlSession.overExport(export);
                            Rows rows = sql.query(example.group(2))) {
                        CsvWriter.write(rows, csv);
                    }
                    assertThat(csv.toString()).isEqualTo(example.group(3));
                }));
    }

    @Test
    void everyColumnIsDescribedWithItsType() {
        for (Table<?> table : Tables.ALL) {
            List<String> actual = lines(export, "SELECT column_name, column_type FROM (DESCRIBE " + table.name() + ")");

            Stream<String> shared = NOT_OF_EVENTS.contains(table.name())
                    ? described("Every table")
                    : Stream.concat(described("Every table"), described("Tables of events"));
            assertThat(Stream.concat(shared, described("`" + table.name() + "`")))
                    .as(table.name())
                    .containsExactlyInAnyOrderElementsOf(actual);
        }
    }

    private static Stream<String> described(String heading) {
        int start = page.indexOf("### " + heading + "\n");
        return COLUMN.matcher(page.substring(start).split("\n##", 2)[0])
                .results()
                .flatMap(row -> Stream.of(row.group(1).replace("`", "").split(", ", -1))
                        .map(name -> name + "|" + row.group(2)));
    }
}
