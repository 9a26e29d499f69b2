package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Decimals;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problems;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sheet's numbers. A spreadsheet may have saved them with a decimal comma or with thousands separators, so
 * {@code 1,500} is read only when the rest of the sheet shows which mark is the decimal one.
 */
final class Numerals {
    private enum Mark {
        POINT("\\.", ","),
        COMMA(",", "\\.");

        private final Pattern grouped;
        private final Pattern separator;
        private final Pattern other;

        Mark(String decimal, String other) {
            this.other = Pattern.compile(other);
            this.separator = Pattern.compile("[" + other + "\\h']");
            this.grouped =
                    Pattern.compile("[+-]?[1-9]\\d{0,2}(?:" + separator + "\\d{3}){1,12}(?:" + decimal + "\\d*)?");
        }

        /** The cell as plain decimal text, if it is a number where this is the decimal mark. */
        @Nullable
        String read(String cell) {
            String text = cell.replace('\u2212', '-');
            if (grouped.matcher(text).matches()) {
                text = separator.matcher(text).replaceAll("");
            }
            String number = text.replace(',', '.');
            return !other.matcher(text).find() && Decimals.isFloat(number) ? number : null;
        }
    }

    private final Problems problems;
    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);

    Numerals(Sheet sheet, Problems problems) {
        this.problems = problems;
        Stream.concat(Stream.of(sheet.header()), sheet.rows().stream())
                .flatMap(row -> row.cells().stream().skip(1))
                .forEach(this::learnFrom);
        // Semicolons are how a spreadsheet saves where the comma is the decimal mark.
        if (marks.isEmpty() && sheet.delimiter() != ';' && !anyComma(sheet)) {
            marks.add(Mark.POINT);
        }
    }

    static boolean isNumeral(String cell) {
        return Mark.POINT.read(cell) != null || Mark.COMMA.read(cell) != null;
    }

    /** The number as plain decimal text, or nothing after an error. {@code what} names the cell. */
    Optional<String> read(String cell, Place place, Supplier<String> what) {
        String withPoint = Mark.POINT.read(cell);
        String withComma = Mark.COMMA.read(cell);
        if (withPoint == null && withComma == null) {
            String found = cell.isEmpty() ? "an empty cell" : quote(cell);
            problems.error(place, what.get() + " must be a number such as 1200 or -0.25, not " + found + ".");
            return Optional.empty();
        }
        if (withPoint == null || withComma == null || withPoint.equals(withComma)) {
            return Optional.ofNullable(withPoint == null ? withComma : withPoint);
        }
        if (marks.size() == 1) {
            return Optional.of(marks.contains(Mark.POINT) ? withPoint : withComma);
        }
        problems.error(
                place,
                what.get() + ", " + quote(cell) + ", could have a decimal mark or a thousands separator."
                        + " Write it with no separator, or with a fourth decimal.");
        return Optional.empty();
    }

    private void learnFrom(String cell) {
        boolean point = Mark.POINT.read(cell) != null;
        if (point != (Mark.COMMA.read(cell) != null)) {
            marks.add(point ? Mark.POINT : Mark.COMMA);
        }
    }

    private static boolean anyComma(Sheet sheet) {
        return sheet.rows().stream()
                .flatMap(row -> row.cells().stream().skip(1))
                .anyMatch(cell -> cell.contains(",") && isNumeral(cell));
    }
}
