package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.Problems;
import effectledger.formats.source.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a DataTable of AttributeMetaData, exported as CSV or JSON. */
public final class AttributeTable {
    private static final List<String> NUMBER_COLUMNS = List.of("BaseValue", "MinValue", "MaxValue");

    private final SheetRow header;
    private final Numerals numerals;
    private final Map<String, Integer> columns = new HashMap<>();

    private AttributeTable(Sheet sheet, Problems problems) {
        this.header = sheet.header();
        this.numerals = new Numerals(sheet, problems);
        NUMBER_COLUMNS.forEach(title -> columns.put(title, header.find(title)));
        checkColumns(problems);
    }

    /** Faulty cells go to {@code problems}; a file that is no such table at all throws {@link BadInput}. */
    public static Stream<AttributeRow> read(String file, String text, Problems problems) {
        return Sheet.read(file, text, Sheet.headerWith("BaseValue"), "---," + String.join(",", NUMBER_COLUMNS))
                .flatMap(sheet ->
                        sheet.soundRows(problems).stream().map(new AttributeTable(sheet, problems)::attribute));
    }

    private AttributeRow attribute(SheetRow row) {
        int dot = row.name().lastIndexOf('.');
        return new AttributeRow(
                row.place(),
                dot > 0 ? row.name().substring(0, dot) : null,
                row.name().substring(dot + 1).strip(),
                number(row, "BaseValue"),
                bound(row, "MinValue"),
                bound(row, "MaxValue"));
    }

    private @Nullable String bound(SheetRow row, String title) {
        return cell(row, title).isEmpty() ? null : number(row, title);
    }

    private String number(SheetRow row, String title) {
        return numerals.read(cell(row, title), row.place(), () -> "the " + title + " of " + quote(row.name()))
                .orElse("0");
    }

    private String cell(SheetRow row, String title) {
        return row.cell(columns.getOrDefault(title, -1));
    }

    /** Other columns are ignored, so a repeated or mistyped one must not pass for one of them. */
    private void checkColumns(Problems problems) {
        if (header.find("BaseValue", "MinValue", "MaxValue", "DerivedAttributeInfo", "bCanStack") == 0) {
            throw new BadInput(header.place(), "the rows' names must be in the first column, or in one headed ---.");
        }
        for (String title : NUMBER_COLUMNS) {
            if (header.cells().stream()
                            .filter(cell -> SheetRow.isTitle(cell, title))
                            .count()
                    > 1) {
                problems.error(header.place(), "the column " + title + " is repeated. Keep one.");
            }
        }
        List<String> missing =
                NUMBER_COLUMNS.stream().filter(title -> header.find(title) < 0).toList();
        for (String cell : header.cells()) {
            String hint = Wording.didYouMean(cell, missing);
            if (!hint.isEmpty() && NUMBER_COLUMNS.stream().noneMatch(title -> SheetRow.isTitle(cell, title))) {
                problems.error(header.place(), quote(cell) + " is not a column." + hint);
            }
        }
    }
}
