package effectledger.formats.json;

import java.math.BigDecimal;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.DecimalNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.LongNode;

/**
 * How the ledger writes JSON. A number is the shortest decimal that reads back as the same bits, and it is the same
 * text on every JDK, which {@link Float#toString} is not.
 */
public final class Json {
    /** Writes trees, records and floats by that rule. */
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private static final double LARGEST_PLAIN = 1e15;
    private static final long NEGATIVE_ZERO = Double.doubleToLongBits(-0.0);

    private Json() {}

    /** One line of JSON, with no line break at its end. */
    public static String text(JsonNode node) {
        return MAPPER.writeValueAsString(node);
    }

    /** {@code 95}, {@code 0.1}: a float for people to read. */
    public static String text(float value) {
        return number(value).asString();
    }

    /** A float as a number: {@code 95} rather than {@code 95.0}, {@code 0.1} rather than {@code 0.10000000149}. */
    public static JsonNode number(float value) {
        return isSpecial(value) || isWhole(value)
                ? number((double) value)
                : decimal(NumberOutput.toString(value, true));
    }

    /** A double, in the same manner. */
    public static JsonNode number(double value) {
        if (isSpecial(value)) {
            return DoubleNode.valueOf(value);
        }
        return isWhole(value) ? LongNode.valueOf((long) value) : decimal(NumberOutput.toString(value, true));
    }

    /** A time as exact decimal seconds. */
    public static JsonNode seconds(long micros) {
        return DecimalNode.valueOf(Seconds.of(micros));
    }

    private static boolean isSpecial(double value) {
        return !Double.isFinite(value) || Double.doubleToLongBits(value) == NEGATIVE_ZERO;
    }

    private static boolean isWhole(double value) {
        return value == Math.rint(value) && Math.abs(value) < LARGEST_PLAIN;
    }

    private static JsonNode decimal(String shortest) {
        return DecimalNode.valueOf(new BigDecimal(shortest).stripTrailingZeros());
    }
}
