package effectledger.formats.unreal;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import effectledger.formats.source.Yaml;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.formats.source.YamlNode.Sequence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A table as Unreal or a spreadsheet saves it: with commas, semicolons or tabs, and perhaps a title above its header.
 * Cells have no spaces round them, and rows no empty cells at their end.
 */
record Sheet(Row header, List<Row> rows, char delimiter) {
    private static final int MOST_CELLS = 1_100_000;
    private static final int MOST_TITLE_ROWS = 20;
    private static final String DELIMITERS = "\t;|,";

    /** One row that is not blank. */
    record Row(Place place, List<String> cells) {
        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        /** The position of the cell with this text, in any letter case and with any spacing, or -1. */
        int find(String title) {
            return IntStream.range(0, cells.size())
                    .filter(column -> isTitle(cells.get(column), title))
                    .findFirst()
                    .orElse(-1);
        }
    }

    static boolean isTitle(String text, String title) {
        return text.replace(" ", "").replace("_", "").equalsIgnoreCase(title);
    }

    /** Unreal exports a table as JSON too, and the text tells which more surely than the file's name. */
    static boolean isJson(String text) {
        return Pattern.compile("\\s*(\\[\\s*[{\\]]|\\{)").matcher(text).lookingAt();
    }

    /** The rows of a JSON export. */
    static List<Mapping> objects(String file, String text) {
        List<Mapping> objects = new ArrayList<>();
        for (YamlNode document : Yaml.parse(file, text)) {
            for (YamlNode row : document instanceof Sequence list ? list.items() : List.of(document)) {
                if (!(row instanceof Mapping object)) {
                    throw new BadInput(row.place(), "a row must be an object with a \"Name\", not " + row.describe() + ".");
                }
                objects.add(object);
            }
        }
        return objects;
    }

    /** One row of a JSON export, as a table of its own. */
    static Sheet of(Mapping object) {
        List<String> titles = new ArrayList<>(List.of("Name"));
        List<String> cells = new ArrayList<>(List.of(""));
        for (Entry entry : object.entries()) {
            YamlNode value = entry.value();
            String text = value.isNull() ? "" : value instanceof Scalar scalar ? scalar.text().strip() : value.describe();
            if (isTitle(entry.key(), "Name") && value instanceof Scalar) {
                cells.set(0, text);
            } else {
                titles.add(entry.key().strip());
                cells.add(text);
            }
        }
        return new Sheet(new Row(object.place(), titles), List.of(new Row(object.place(), cells)), ',');
    }

    /**
     * Reads CSV with the delimiter that gives it a header.
     *
     * @param example a header, for the message when there is none
     */
    static Sheet parse(String file, String text, Predicate<Row> isHeader, String example) {
        if (text.chars().filter(c -> c == '\n' || DELIMITERS.indexOf(c) >= 0).count() > 2 * MOST_CELLS) {
            throw tooLarge(file);
        }
        for (char delimiter : DELIMITERS.toCharArray()) {
            List<Row> top = rows(file, text, delimiter, MOST_TITLE_ROWS);
            int header = headerIndex(top, isHeader);
            if (header >= 0) {
                List<Row> rows = rows(file, text, delimiter, Integer.MAX_VALUE);
                Row titles = rows.get(header);
                List<Row> body = rows.stream()
                        .skip(header + 1L)
                        .filter(row -> !row.cells().equals(titles.cells()))
                        .toList();
                return new Sheet(titles, body, delimiter);
            }
        }
        throw new BadInput(Place.of(file), "the table has no header. Its first row should be like " + example);
    }

    /** Whether a row fits under the header; if not, its cells may have slipped into the wrong columns. */
    boolean fits(Row row, Consumer<Problem> errors) {
        if (row.cells().size() > header.cells().size()) {
            errors.accept(new Problem(
                    row.place(),
                    "this row has " + row.cells().size() + " cells and the header, on line " + header.place().line()
                            + ", has " + header.cells().size() + ". Is there a comma inside a number or a name?"));
            return false;
        }
        if (row.cell(0).isEmpty()) {
            errors.accept(new Problem(row.place(), "this row has no name. It belongs in the first column, or under \"Name\"."));
            return false;
        }
        return true;
    }

    /** Only a title may be passed over: skipping a faulty header would make the first row of values the header. */
    private static int headerIndex(List<Row> top, Predicate<Row> isHeader) {
        for (int i = 0; i < top.size(); i++) {
            if (isHeader.test(top.get(i))) {
                return i;
            }
        }
        return -1;
    }

    private static List<Row> rows(String file, String text, char delimiter, int most) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(true)
                .setTrailingData(true)
                .get();
        List<Row> rows = new ArrayList<>();
        long line = 1;
        int cellCount = 0;
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (Iterator<CSVRecord> records = parser.iterator(); rows.size() < most && records.hasNext(); ) {
                List<String> cells = trimmed(records.next());
                if (!cells.isEmpty()) {
                    rows.add(new Row(new Place(file, line), cells));
                }
                line = parser.getCurrentLineNumber() + 1;
                cellCount += cells.size();
                if (cellCount > MOST_CELLS) {
                    throw tooLarge(file);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            if (most == Integer.MAX_VALUE) {
                throw new BadInput(file, line, "a quotation mark opens a cell here and none closes it.");
            }
        }
        return rows;
    }

    private static List<String> trimmed(CSVRecord record) {
        List<String> cells = record.stream().map(cell -> cell.replace('\u00a0', ' ').strip()).toList();
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return cells.subList(0, width);
    }

    private static BadInput tooLarge(String file) {
        return new BadInput(Place.of(file), "the table has more cells than the limit of " + MOST_CELLS + ".");
    }
}
