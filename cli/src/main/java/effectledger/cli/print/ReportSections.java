package effectledger.cli.print;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints the titled tables of a report.
 *
 * @param top the most items of each
 */
record ReportSections(Terminal terminal, int top) {
    static final String NOBODY = "(nobody)";
    static final String UNKNOWN = "unknown";

    <T> void table(String title, List<T> items, List<String> headings, Function<T, List<String>> cells) {
        groups(title, items, headings, item -> List.of(cells.apply(item)));
    }

    /** A table in which an item may take several rows. */
    <T> void groups(String title, List<T> items, List<String> headings, Function<T, List<List<String>>> rows) {
        if (items.isEmpty()) {
            return;
        }
        terminal.blank();
        terminal.line(title);
        try (TextTable table = new TextTable(terminal, headings.toArray(String[]::new)).indented()) {
            items.stream()
                    .limit(top)
                    .flatMap(item -> rows.apply(item).stream())
                    .forEach(cells -> table.row(cells.toArray(String[]::new)));
        }
        rest(items.size());
    }

    void rest(long total) {
        if (total > top) {
            terminal.line("  and " + (total - top) + " more; --top N shows more");
        }
    }

    static String amount(@Nullable Double sum) {
        return sum == null ? UNKNOWN : Cells.rounded(sum);
    }

    static String percent(@Nullable Double fraction) {
        return fraction == null
                ? UNKNOWN
                : Cells.decimal(fraction).movePointRight(2).setScale(1, RoundingMode.HALF_EVEN) + "%";
    }
}
