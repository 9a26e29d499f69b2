package effectledger.formats.wow;

import effectledger.formats.source.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;

/**
 * What an import wrote, and what it left out.
 *
 * @param matches in the order of the log; at least one
 * @param lines how many the log has
 * @param unused how many lines gave no command, by the log's kind of event; damaged ones count as {@code unreadable}
 * @param warnings the first ten lines that are damaged or out of order, then how many more there are
 */
public record ImportSummary(
        Path rules, List<ImportedMatch> matches, long lines, SortedMap<String, Long> unused, List<Problem> warnings) {}
