package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Problem;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a CurveTable, exported as CSV or JSON. */
public final class CurveTable {
    private CurveTable() {}

    /**
     * Each row's name, with a map from its keys to its values as decimal text. An empty cell is no key. Faulty cells go
     * to {@code errors}; a file that is no table at all throws {@link BadInput}.
     */
    public static List<Entry> read(String file, String text, Consumer<Problem> errors) {
        if (Sheet.isJson(text)) {
            return Sheet.objects(file, text).stream()
                    .flatMap(object -> curves(Sheet.of(object), errors).stream())
                    .toList();
        }
        return curves(Sheet.parse(file, text, CurveTable::isHeader, "Name,1,2,3"), errors);
    }

    /** Any digit will do, so that a header with a faulty key is reported, not passed over as a title. */
    private static boolean isHeader(Sheet.Row row) {
        return row.cells().stream().skip(1).anyMatch(Numerals::isNumeral);
    }

    private static List<Entry> curves(Sheet sheet, Consumer<Problem> errors) {
        Numerals numerals = new Numerals(sheet);
        List<@Nullable String> keys = keys(sheet.header(), numerals, errors);
        List<Entry> curves = new ArrayList<>();
        for (Sheet.Row row : sheet.rows()) {
            if (!sheet.fits(row, errors)) {
                continue;
            }
            List<Entry> points = new ArrayList<>();
            for (int column = 1; column < row.cells().size(); column++) {
                String key = keys.get(column);
                if (key != null && !row.cell(column).isEmpty()) {
                    Supplier<String> what = () -> "the value of " + quote(row.cell(0)) + " at " + key;
                    String value = numerals.read(row.cell(column), row.place(), what, errors);
                    points.add(new Entry(row.place(), key, new Scalar(row.place(), value == null ? "0" : value, true)));
                }
            }
            curves.add(new Entry(row.place(), row.cell(0), new Mapping(row.place(), points)));
        }
        return curves;
    }

    private static List<@Nullable String> keys(Sheet.Row header, Numerals numerals, Consumer<Problem> errors) {
        List<@Nullable String> keys = new ArrayList<>();
        keys.add(null);
        Set<Float> seen = new HashSet<>();
        for (String cell : header.cells().subList(1, header.cells().size())) {
            String key = numerals.read(cell, header.place(), () -> "a curve's key", errors);
            if (key != null && !seen.add(Float.parseFloat(key))) {
                errors.accept(new Problem(
                        header.place(),
                        "the key " + quote(cell) + " is repeated. The first row must be the header, with each key once."));
                key = null;
            }
            keys.add(key);
        }
        return keys;
    }
}
