package effectledger.cli.print;

import effectledger.formats.json.EventJson;
import effectledger.formats.json.Json;
import effectledger.formats.json.Seconds;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Values as text. An absent one is empty, and a number has the digits that it has in JSON, with no exponent. */
public final class Cells {
    private Cells() {}

    /** A name, a word or a whole number. */
    public static String text(@Nullable Object value) {
        return Objects.toString(value, "");
    }

    static String number(@Nullable Float value) {
        return value == null ? "" : plain(Json.number(value.floatValue()));
    }

    static String number(@Nullable Double value) {
        return value == null ? "" : plain(Json.number(value.doubleValue()));
    }

    /** What a finding expected, or what was claimed. */
    static String figure(@Nullable Double value) {
        return value == null ? "" : plain(EventJson.figure(value));
    }

    static String seconds(@Nullable Long micros) {
        return micros == null ? "" : Seconds.text(micros);
    }

    /** Seconds, with at least three decimals so that a column lines up, and never rounded: it can go to {@code --at}. */
    public static String time(@Nullable Long micros) {
        if (micros == null) {
            return "";
        }
        BigDecimal seconds = Seconds.of(micros);
        return seconds.setScale(Math.max(3, seconds.scale()), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    /** In UTC, to the second. */
    public static String instant(@Nullable Instant instant) {
        return text(instant).replace('T', ' ').replaceFirst("(\\.\\d+)?Z$", "");
    }

    /** A sum, to one decimal at most and with its thousands marked. */
    static String rounded(double sum) {
        BigDecimal rounded = decimal(sum).setScale(1, RoundingMode.HALF_EVEN);
        return String.format(Locale.ROOT, rounded.stripTrailingZeros().scale() > 0 ? "%,.1f" : "%,.0f", rounded);
    }

    /** With its thousands marked. */
    static String whole(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** To two decimals at most; a dash if there was nothing to take the mean of. */
    static String mean(@Nullable Double mean) {
        return mean == null ? "-" : plain(decimal(mean).setScale(2, RoundingMode.HALF_EVEN));
    }

    /** Zero for what is no finite number. */
    static BigDecimal decimal(double value) {
        return Double.isFinite(value) ? Json.number(value).decimalValue() : BigDecimal.ZERO;
    }

    static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    private static String plain(JsonNode number) {
        return number.isDouble() && !Double.isFinite(number.doubleValue())
                ? number.asString()
                : plain(number.decimalValue());
    }
}
