package effectledger.replay.report.html;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as the page shows them, whatever the machine's locale. */
final class PageNumbers {
    static final String UNKNOWN = "unknown";

    private PageNumbers() {}

    /** Rounded for reading: the larger, the fewer decimals. */
    static String amount(@Nullable Double value) {
        if (value == null) {
            return UNKNOWN;
        }
        return format(Math.abs(value) >= 1000 ? "#,##0" : Math.abs(value) >= 10 ? "0.#" : "0.##", value);
    }

    /** Fine enough to tell a claim from the truth. */
    static String precise(double value) {
        return format("#,##0.####", value);
    }

    static String percent(@Nullable Double fraction) {
        return fraction == null ? UNKNOWN : format("0.0%", fraction);
    }

    static String seconds(long micros) {
        return BigDecimal.valueOf(micros, 6).stripTrailingZeros().toPlainString() + " s";
    }

    static String counted(long count, String noun) {
        return format("#,##0", (double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    private static String format(String pattern, double value) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
