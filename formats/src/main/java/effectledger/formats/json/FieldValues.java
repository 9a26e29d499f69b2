package effectledger.formats.json;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.Limits;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Decimals;
import effectledger.formats.source.Place;
import effectledger.formats.source.Wording;
import effectledger.schemas.Authority;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Op;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * Reads the value of a command's field as the type that its Avro schema gives it. Quotes do not matter, since many
 * serializers put them round large numbers and many games number their actors.
 */
final class FieldValues {
    static final String TOO_LARGE = "this command is larger than the limit of 64 KiB, or holds a number of over 1,000"
            + " digits. Shorten it, or check for a missing quote or bracket. A long sync can go in parts, with \"more\": true.";

    private static final int LONGEST_WHOLE_NUMBER = 40;
    private static final Set<CommandType> TYPES = EnumSet.complementOf(EnumSet.of(CommandType.unknown));

    private final JsonParser tokens;
    private final Supplier<Place> place;
    private long chars;

    FieldValues(JsonParser tokens, Supplier<Place> place) {
        this.tokens = tokens;
        this.place = place;
    }

    void startCommand() {
        chars = 0;
    }

    /** Moves to the command's next token, and counts it towards the size limit. */
    JsonToken advance() {
        JsonToken token = tokens.nextToken();
        chars += tokens.getStringLength() + 1L;
        if (chars > Limits.COMMAND_BYTES) {
            throw new BadInput(place.get(), TOO_LARGE);
        }
        return token;
    }

    /** The value that starts at the present token. {@code name} is the field as the user typed it. */
    Object read(String name, Schema.Field field) {
        return switch (field.name()) {
            case "type" -> choice(name, TYPES);
            case "timers", "followUps", "deaths" -> choice(name, EnumSet.allOf(Driver.class));
            case "authority" -> choice(name, EnumSet.allOf(Authority.class));
            case "op" -> choice(name, EnumSet.allOf(Op.class));
            case "tMicros" -> name.equalsIgnoreCase("t") ? seconds(name) : whole(name);
            case "startedAt" -> epochMillis(name);
            default -> read(name, field.schema());
        };
    }

    /** How to call the present token in a message. */
    String describe() {
        return switch (tokens.currentToken()) {
            case START_ARRAY -> "a list";
            case START_OBJECT -> "a map";
            case VALUE_NULL -> "null";
            default -> quote(tokens.getString());
        };
    }

    private Object read(String name, Schema schema) {
        return switch (schema.getType()) {
            case UNION -> read(name, schema.getTypes().get(1));
            case STRING -> scalar(name, "text");
            case LONG -> whole(name);
            case INT -> count(name);
            case FLOAT -> finite(name, Float.valueOf(decimal(name)));
            case DOUBLE -> finite(name, Double.valueOf(decimal(name)));
            case BOOLEAN -> truth(name);
            case ARRAY -> list(name, schema.getElementType());
            case MAP -> map(name, schema.getValueType());
            case RECORD -> item(name, ReportedItems.blank(schema));
            default -> throw new IllegalStateException("no JSON form for " + schema);
        };
    }

    private List<Object> list(String name, Schema itemSchema) {
        if (tokens.currentToken() != JsonToken.START_ARRAY) {
            throw mustBe(name, "a list in square brackets");
        }
        List<Object> items = new ArrayList<>();
        while (advance() != JsonToken.END_ARRAY) {
            items.add(read(name + "[" + items.size() + "]", itemSchema));
        }
        return items;
    }

    private Map<String, Object> map(String name, Schema valueSchema) {
        if (tokens.currentToken() != JsonToken.START_OBJECT) {
            throw mustBe(name, "a map in braces");
        }
        Map<String, Object> pairs = new LinkedHashMap<>();
        while (advance() != JsonToken.END_OBJECT) {
            String key = tokens.currentName();
            if (advance() != JsonToken.VALUE_NULL && pairs.put(key, read(name + "." + key, valueSchema)) != null) {
                throw new BadInput(place.get(), quote(name) + " has the key " + quote(key) + " twice. Keep one.");
            }
        }
        return pairs;
    }

    private SpecificRecord item(String name, SpecificRecord item) {
        if (tokens.currentToken() != JsonToken.START_OBJECT) {
            throw mustBe(name, "a map in braces");
        }
        BitSet seen = new BitSet();
        BitSet given = new BitSet();
        while (advance() != JsonToken.END_OBJECT) {
            String key = tokens.currentName();
            Schema.Field field = ReportedItems.field(item, key, name, place.get());
            if (seen.get(field.pos())) {
                throw new BadInput(place.get(), quote(name) + " has the field " + quote(key) + " twice. Keep one.");
            }
            seen.set(field.pos());
            if (advance() != JsonToken.VALUE_NULL) {
                item.put(field.pos(), read(name + "." + key, field));
                given.set(field.pos());
            }
        }
        for (Schema.Field field : item.getSchema().getFields()) {
            if (!given.get(field.pos()) && !field.hasDefaultValue()) {
                throw new BadInput(place.get(), quote(name) + " needs the field " + quote(field.name()) + ".");
            }
        }
        return item;
    }

    private String scalar(String name, String kind) {
        if (!tokens.currentToken().isScalarValue() || tokens.currentToken() == JsonToken.VALUE_NULL) {
            throw mustBe(name, kind);
        }
        return tokens.getString();
    }

    private String decimal(String name) {
        String text = scalar(name, "a number").strip();
        if (tokens.currentToken() != JsonToken.VALUE_NUMBER_INT && !Decimals.hasDecimalForm(text)) {
            throw mustBe(name, "a number, such as 1250.5");
        }
        return text;
    }

    private Number finite(String name, Number value) {
        if (Double.isInfinite(value.doubleValue())) {
            throw mustBe(name, "a number within about 3.4e38 of zero");
        }
        return value;
    }

    private long whole(String name) {
        String text = scalar(name, "a whole number").strip();
        try {
            if (text.length() <= LONGEST_WHOLE_NUMBER) {
                return new BigDecimal(text).longValueExact();
            }
        } catch (NumberFormatException | ArithmeticException e) {
            throw mustBe(name, "a whole number that fits in 64 signed bits");
        }
        throw mustBe(name, "a whole number that fits in 64 signed bits");
    }

    private int count(String name) {
        long value = whole(name);
        if (value != (int) value) {
            throw mustBe(name, "a whole number up to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    private boolean truth(String name) {
        String text = scalar(name, "true or false");
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw mustBe(name, "true or false");
        }
        return Boolean.parseBoolean(text);
    }

    private long seconds(String name) {
        try {
            return Seconds.toMicros(scalar(name, "a number of seconds"));
        } catch (NumberFormatException e) {
            throw new BadInput(place.get(), "in " + quote(name) + ", " + e.getMessage() + ".");
        }
    }

    private long epochMillis(String name) {
        String kind = "a time with its offset, such as 2025-03-01T18:30:00Z, or milliseconds since 1970";
        String text = scalar(name, kind).strip();
        try {
            return Decimals.hasDecimalForm(text)
                    ? whole(name)
                    : OffsetDateTime.parse(text.replace(' ', 'T')).toInstant().toEpochMilli();
        } catch (DateTimeException | ArithmeticException e) {
            throw mustBe(name, kind);
        }
    }

    private <E extends Enum<E>> E choice(String name, Set<E> choices) {
        String text = scalar(name, "text").strip();
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(text)) {
                return choice;
            }
        }
        List<String> names = choices.stream().map(Enum::name).toList();
        throw new BadInput(
                place.get(), quote(name) + " cannot be " + quote(text) + "." + Wording.nearMissOrChoices(text, names));
    }

    private BadInput mustBe(String name, String kind) {
        return new BadInput(place.get(), quote(name) + " must be " + kind + ", not " + describe() + ".");
    }
}
