package effectledger.formats.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers as people type them, without the extras that Java's own parser takes, such as {@code NaN} or hex. */
public final class Decimals {
    private static final int LONGEST = 200;
    private static final int LONGEST_EXPONENT = 3;
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?(\\d++))?");

    private Decimals() {}

    /** Whether the text is written as a decimal number, of any size. */
    public static boolean hasDecimalForm(String text) {
        return DECIMAL.matcher(text).matches();
    }

    /** Whether the text is a decimal number small enough for exact arithmetic on it to be quick. */
    public static boolean isDecimal(String text) {
        Matcher parts = DECIMAL.matcher(text);
        return text.length() <= LONGEST && parts.matches() && parts.end(1) - parts.start(1) <= LONGEST_EXPONENT;
    }

    /** Whether the text is a decimal number within the range of a 32-bit float. */
    public static boolean isFloat(String text) {
        return isDecimal(text) && Float.isFinite(Float.parseFloat(text));
    }
}
