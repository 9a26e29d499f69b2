package effectledger.formats.json;

import effectledger.formats.source.Wording;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Time as files spell it, in decimal seconds, and as the ledger keeps it, in whole microseconds. */
public final class Seconds {
    private static final int DECIMALS = 6;
    private static final int MOST_WHOLE_DIGITS = 19;
    private static final int LONGEST_TEXT = 100;

    private Seconds() {}

    /**
     * Reads an exact decimal, such as {@code 0.1} or {@code 2.5e3}, and rounds it to the nearest microsecond.
     *
     * @throws NumberFormatException with a message for the user, if it is no number or does not fit
     */
    public static long toMicros(String seconds) {
        BigDecimal value = parse(seconds);
        // Rescaling 1e999999999 or 1e-999999999 would build a number of that many digits.
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -DECIMALS) {
            return 0;
        }
        if (wholeDigits <= MOST_WHOLE_DIGITS) {
            var micros = value.setScale(DECIMALS, RoundingMode.HALF_UP).unscaledValue();
            if (micros.bitLength() < Long.SIZE) {
                return micros.longValue();
            }
        }
        throw new NumberFormatException(Wording.quote(seconds) + " is too large for a time in seconds");
    }

    /** The exact number of seconds, with no trailing zeros and no exponent: {@code 1.25}, {@code 100}. */
    public static BigDecimal of(long micros) {
        BigDecimal seconds = BigDecimal.valueOf(micros, DECIMALS).stripTrailingZeros();
        return seconds.scale() < 0 ? seconds.setScale(0, RoundingMode.UNNECESSARY) : seconds;
    }

    /** {@link #of} as text. */
    public static String text(long micros) {
        return of(micros).toPlainString();
    }

    private static BigDecimal parse(String seconds) {
        if (seconds.length() > LONGEST_TEXT) {
            throw notSeconds(seconds);
        }
        try {
            return new BigDecimal(seconds.strip());
        } catch (NumberFormatException e) {
            throw notSeconds(seconds);
        }
    }

    private static NumberFormatException notSeconds(String text) {
        return new NumberFormatException(Wording.quote(text) + " is not a number of seconds, such as 1.25");
    }
}
