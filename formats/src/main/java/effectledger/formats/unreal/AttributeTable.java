package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import effectledger.formats.source.Wording;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Mapping;
import effectledger.formats.source.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads a DataTable of AttributeMetaData, exported as CSV or JSON. */
public final class AttributeTable {
    private static final List<String> COLUMNS = List.of("BaseValue", "MinValue", "MaxValue");

    /**
     * One attribute, with its numbers as decimal text.
     *
     * @param set empty if the row's name has none
     * @param min empty if the row has none, as is {@code max}
     */
    public record Row(Place place, String set, String name, String base, String min, String max) {
        /** Whether someone changed the bounds from Unreal's defaults, 0 and 1, to a real range. */
        public boolean hasOwnBounds() {
            float least = min.isEmpty() ? 0 : Float.parseFloat(min);
            float most = max.isEmpty() ? 1 : Float.parseFloat(max);
            return least != 0 || (most != 1 && most != 0);
        }

        /** The row as it would stand under {@code attributes:} in a rules file. */
        public Entry asEntry(boolean withBounds) {
            List<Entry> keys = new ArrayList<>(List.of(key("base", base), key("set", set)));
            if (withBounds) {
                keys.addAll(List.of(key("min", min), key("max", max)));
            }
            return new Entry(place, name, new Mapping(place, keys));
        }

        private Entry key(String key, String text) {
            return new Entry(place, key, new Scalar(place, text, text.isEmpty()));
        }
    }

    private AttributeTable() {}

    /** Faulty cells go to {@code errors}; a file that is no such table at all throws {@link BadInput}. */
    public static List<Row> read(String file, String text, Consumer<Problem> errors) {
        if (Sheet.isJson(text)) {
            return Sheet.objects(file, text).stream()
                    .flatMap(object -> rows(Sheet.of(object), errors).stream())
                    .toList();
        }
        String example = "---," + String.join(",", COLUMNS);
        return rows(Sheet.parse(file, text, row -> row.find("BaseValue") > 0, example), errors);
    }

    private static List<Row> rows(Sheet sheet, Consumer<Problem> errors) {
        checkColumns(sheet.header(), errors);
        Numerals numerals = new Numerals(sheet);
        List<Integer> columns = COLUMNS.stream().map(sheet.header()::find).toList();
        List<Row> rows = new ArrayList<>();
        for (Sheet.Row row : sheet.rows()) {
            if (!sheet.fits(row, errors)) {
                continue;
            }
            List<String> numbers = new ArrayList<>();
            for (String title : COLUMNS) {
                String cell = row.cell(columns.get(numbers.size()));
                boolean noBound = cell.isEmpty() && !title.equals("BaseValue");
                Supplier<String> what = () -> "the " + title + " of " + quote(row.cell(0));
                numbers.add(noBound ? "" : Objects.toString(numerals.read(cell, row.place(), what, errors), ""));
            }
            int dot = row.cell(0).lastIndexOf('.');
            String set = row.cell(0).substring(0, Math.max(dot, 0));
            String name = row.cell(0).substring(dot + 1).strip();
            rows.add(new Row(row.place(), set, name, numbers.get(0), numbers.get(1), numbers.get(2)));
        }
        return rows;
    }

    /** Other columns are ignored, so a repeated or mistyped one must not pass for one of them. */
    private static void checkColumns(Sheet.Row header, Consumer<Problem> errors) {
        for (String column : COLUMNS) {
            long count = header.cells().stream().filter(title -> Sheet.isTitle(title, column)).count();
            List<String> others = header.cells().stream()
                    .filter(title -> COLUMNS.stream().noneMatch(known -> Sheet.isTitle(title, known)))
                    .toList();
            if (count > 1) {
                errors.accept(new Problem(header.place(), "the column " + column + " is repeated. Keep one."));
            } else if (count == 0) {
                Wording.nearest(column, others)
                        .ifPresent(typed -> errors.accept(new Problem(
                                header.place(), quote(typed) + " is not a column. Did you mean " + quote(column) + "?")));
            }
        }
    }
}
