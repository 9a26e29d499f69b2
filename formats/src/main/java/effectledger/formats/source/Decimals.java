package effectledger.formats.source;

import java.util.regex.Pattern;

/** Numbers as people type them, without the extras that Java's own parser takes, such as {@code NaN} or hex. */
public final class Decimals {
    private static final int LONGEST = 100;
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");

    private Decimals() {}

    /** Whether the text is a decimal number, which {@code BigDecimal} and {@code Float} can then parse quickly. */
    public static boolean isDecimal(String text) {
        return text.length() <= LONGEST && DECIMAL.matcher(text).matches();
    }

    /** Whether the text is a decimal number within the range of a 32-bit float. */
    public static boolean isFloat(String text) {
        return isDecimal(text) && Float.isFinite(Float.parseFloat(text));
    }
}
