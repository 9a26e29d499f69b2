package effectledger.cli.print;

import effectledger.formats.json.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;

/** An answer, read for printing. A field that is absent or null reads as empty. Numbers keep every digit. */
public final class Doc {
    static final Doc NOTHING = new Doc(MissingNode.getInstance());

    private static final ObjectReader READER = Json.MAPPER.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final JsonNode node;

    public Doc(JsonNode node) {
        this.node = node;
    }

    public static Doc parse(String text) {
        return new Doc(READER.readTree(text));
    }

    /** A record, map or list as one line of JSON. */
    public static String write(Object value) {
        return Json.MAPPER.writeValueAsString(value);
    }

    public boolean has(String field) {
        return node.hasNonNull(field);
    }

    public boolean is(String field) {
        return node.path(field).asBoolean(false);
    }

    public Doc get(String field) {
        return new Doc(node.path(field));
    }

    public List<Doc> list(String field) {
        return node.path(field).valueStream().map(Doc::new).toList();
    }

    /** The entries of an object, in order. */
    public Map<String, Doc> map(String field) {
        Map<String, Doc> entries = new LinkedHashMap<>();
        node.path(field).forEachEntry((key, value) -> entries.put(key, new Doc(value)));
        return entries;
    }

    public long count(String field) {
        return node.path(field).asLong(0);
    }

    public BigDecimal decimal(String field) {
        return node.path(field).asDecimal(BigDecimal.ZERO);
    }

    public String text(String field) {
        return get(field).text();
    }

    /** This value as a cell: a number without trailing zeros, a list with commas. */
    public String text() {
        if (node.isArray()) {
            return node.valueStream().map(item -> new Doc(item).text()).collect(Collectors.joining(", "));
        }
        if (node.isNumber()) {
            return plain(node.decimalValue());
        }
        return node.isNull() || node.isMissingNode() ? "" : node.isObject() ? node.toString() : node.asString();
    }

    /** Seconds, with at least three decimals so that a column lines up, and never rounded: it can go to {@code --at}. */
    public String time(String field) {
        return has(field) ? seconds(decimal(field)) : "";
    }

    /** A sum, to one decimal at most and with its thousands marked. */
    public String rounded(String field) {
        BigDecimal rounded = decimal(field).setScale(1, RoundingMode.HALF_EVEN);
        return String.format(Locale.ROOT, rounded.stripTrailingZeros().scale() > 0 ? "%,.1f" : "%,.0f", rounded);
    }

    static String seconds(BigDecimal seconds) {
        return seconds.setScale(Math.max(3, seconds.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY)
                .toPlainString();
    }

    static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** The JSON itself, on one line. */
    @Override
    public String toString() {
        return Json.text(node);
    }
}
