package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Place;
import effectledger.formats.source.Problems;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a CurveTable, exported as CSV or JSON. */
public final class CurveTable {
    private final SheetRow header;
    private final Numerals numerals;
    private final Problems problems;
    private final Map<Integer, String> keyByColumn = new HashMap<>();
    private boolean faultyHeader;

    private CurveTable(Sheet sheet, Problems problems) {
        this.header = sheet.header();
        this.numerals = new Numerals(sheet, problems);
        this.problems = problems;
        readKeys(sheet);
    }

    /**
     * Each row's name, with a map from its keys to its values as decimal text. An empty cell is no key. Faulty cells go
     * to {@code problems}; a file that is no table at all throws {@link BadInput}.
     */
    public static Stream<Entry> read(String file, String text, Problems problems) {
        return Sheet.read(file, text, CurveTable::findHeader, "Name,1,2,3")
                .flatMap(sheet -> sheet.soundRows(problems).stream().map(new CurveTable(sheet, problems)::curve));
    }

    /** A header looks like any row of values, so nothing as wide as the table may be passed over as a title. */
    private static Optional<SheetRow> findHeader(List<SheetRow> top) {
        List<SheetRow> numeric = top.stream()
                .filter(row -> row.cells().stream().skip(1).anyMatch(Numerals::isNumeral))
                .toList();
        if (numeric.isEmpty()) {
            return Optional.empty();
        }
        SheetRow first = numeric.get(0);
        // A later row that is called "Name" may be a curve; one that is called "---" cannot be.
        return numeric.stream()
                .filter(row -> row.find("---") >= 0 || (row.equals(first) && row.nameColumn() >= 0))
                .findFirst()
                .or(() ->
                        top.stream().filter(row -> row.width() >= first.width()).findFirst());
    }

    private void readKeys(Sheet sheet) {
        Set<Float> seen = new HashSet<>();
        BitSet filled = filledColumns(sheet);
        boolean titled = header.nameColumn() >= 0;
        float last = Float.NEGATIVE_INFINITY;
        for (int column = 1; column < header.width(); column++) {
            if (!filled.get(column)) {
                continue;
            }
            String key = numerals.read(header.cell(column), header.place(), () -> "a curve's key")
                    .orElse(null);
            if (key == null) {
                faultyHeader = true;
                continue;
            }
            float x = Float.parseFloat(key);
            if (!seen.add(x)) {
                problems.error(header.place(), "the key " + key + " is repeated. The header must have each key once.");
                continue;
            }
            if (x < last && !titled) {
                problems.warn(
                        header.place(),
                        "this row is read as the header, but its keys do not rise. Is the header missing?");
            }
            last = x;
            keyByColumn.put(column, key);
        }
    }

    private static BitSet filledColumns(Sheet sheet) {
        BitSet filled = new BitSet();
        Stream.concat(Stream.of(sheet.header()), sheet.rows().stream()).forEach(row -> {
            for (int column = 0; column < row.width(); column++) {
                if (!row.cell(column).isEmpty()) {
                    filled.set(column);
                }
            }
        });
        return filled;
    }

    private Entry curve(SheetRow row) {
        Place place = row.place();
        List<Entry> points = new ArrayList<>();
        for (int column = 1; column < row.width(); column++) {
            String key = keyByColumn.get(column);
            if (key != null && row.cell(column).isEmpty()) {
                problems.warn(place, quote(row.name()) + " has an empty cell, which is read as no key, not as 0.");
            } else if (key != null) {
                String value = numerals.read(
                                row.cell(column), place, () -> "the value of " + quote(row.name()) + " at " + key)
                        .orElse("0");
                points.add(new Entry(place, key, new Scalar(place, value, true)));
            }
        }
        if (points.isEmpty() && faultyHeader) {
            // The header's error stands for every row, so this one must not be a further error for having no keys.
            points.add(new Entry(place, "0", new Scalar(place, "0", true)));
        }
        return new Entry(place, row.name(), new Mapping(place, points));
    }
}
