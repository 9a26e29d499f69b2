package effectledger.formats.unreal;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.Decimals;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a sheet's numbers. A spreadsheet may have saved them with a decimal comma, so {@code 1,500} is read only when
 * another cell shows which mark the sheet uses.
 */
final class Numerals {
    private static final Pattern COULD_BE_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final boolean pointIsDecimal;
    private final boolean commaIsDecimal;

    Numerals(Sheet sheet) {
        boolean point = provesDecimal(sheet, '.');
        boolean comma = provesDecimal(sheet, ',');
        // Semicolons are how a spreadsheet saves where the comma is the decimal mark.
        this.pointIsDecimal = !comma && (point || sheet.delimiter() != ';');
        this.commaIsDecimal = comma && !point;
    }

    static boolean isNumeral(String cell) {
        return Decimals.isDecimal(cell.replace(',', '.'));
    }

    /** The number with a decimal point, or null after an error. {@code what} names the cell. */
    @Nullable String read(String cell, Place place, Supplier<String> what, Consumer<Problem> errors) {
        String number = cell.replace(',', '.');
        boolean markIsKnown = cell.indexOf(',') < 0 ? pointIsDecimal : commaIsDecimal;
        if (!Decimals.isFloat(number)) {
            errors.accept(new Problem(
                    place,
                    what.get() + " must be a number such as 1200 or 0.25, not "
                            + (cell.isEmpty() ? "an empty cell" : quote(cell)) + "."));
        } else if (!markIsKnown && COULD_BE_THOUSANDS.matcher(cell).matches()) {
            errors.accept(new Problem(
                    place,
                    what.get() + ", " + quote(cell) + ", could have a decimal mark or a thousands separator."
                            + " Write it with no separator, or with a fourth decimal."));
        } else {
            return number;
        }
        return null;
    }

    private static boolean provesDecimal(Sheet sheet, char mark) {
        return Stream.concat(Stream.of(sheet.header()), sheet.rows().stream())
                .flatMap(row -> row.cells().stream().skip(1))
                .anyMatch(cell -> cell.indexOf(mark) >= 0
                        && isNumeral(cell)
                        && !COULD_BE_THOUSANDS.matcher(cell).matches());
    }
}
