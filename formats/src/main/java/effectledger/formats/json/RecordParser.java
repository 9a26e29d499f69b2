package effectledger.formats.json;

import effectledger.schemas.Command;
import effectledger.schemas.Hash;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.exc.StreamReadException;

/**
 * Reads back what {@link RecordJson} wrote. It is for the ledger's own answers, not for people's files: a field that a
 * newer ledger has added is passed over, and a symbol that it has added reads as its enum's default.
 */
public final class RecordParser {
    private static final Map<String, Class<?>> CLASSES = new ConcurrentHashMap<>();

    private final JsonParser json;

    private RecordParser(JsonParser json) {
        this.json = json;
    }

    /** The record whose object starts at the parser's present token. */
    public static <T extends SpecificRecord> T read(JsonParser json, Class<T> type) {
        return new RecordParser(json).record(type);
    }

    private <T extends SpecificRecord> T record(Class<T> type) {
        require(JsonToken.START_OBJECT);
        T record = blank(type);
        Schema schema = record.getSchema();
        List<String> given = new ArrayList<>();
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String name = json.currentName();
            Schema.Field field = schema.getField(name);
            Schema.Field time = schema.getField(name + RecordJson.MICROS);
            if (json.nextToken() == JsonToken.VALUE_NULL || (field == null && time == null)) {
                json.skipChildren();
            } else if (field == null) {
                record.put(time.pos(), Seconds.toMicros(json.getString()));
            } else {
                record.put(field.pos(), value(field.schema()));
                given.add(name);
            }
        }
        if (record instanceof Command command) {
            given.forEach(name -> CommandJson.noteIfEmpty(command, name));
        }
        return record;
    }

    private @Nullable Object value(Schema schema) {
        return switch (schema.getType()) {
            case UNION ->
                json.hasToken(JsonToken.VALUE_NULL)
                        ? null
                        : value(schema.getTypes().get(1));
            case RECORD -> record(classOf(schema).asSubclass(SpecificRecord.class));
            case ARRAY -> list(schema.getElementType());
            case MAP -> map(schema.getValueType());
            case ENUM -> symbol(schema);
            case FIXED -> new Hash(HexFormat.of().parseHex(json.getString()));
            case STRING -> json.getString();
            case BOOLEAN -> json.getBooleanValue();
            case INT -> json.getIntValue();
            // The one whole number that is written as text is a date.
            case LONG ->
                json.hasToken(JsonToken.VALUE_STRING)
                        ? Instant.parse(json.getString()).toEpochMilli()
                        : json.getLongValue();
            case FLOAT -> Float.valueOf(json.getString());
            case DOUBLE -> Double.valueOf(json.getString());
            case BYTES, NULL -> throw new IllegalStateException("no JSON form for " + schema);
        };
    }

    private List<@Nullable Object> list(Schema item) {
        require(JsonToken.START_ARRAY);
        List<@Nullable Object> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(item));
        }
        return items;
    }

    private Map<String, @Nullable Object> map(Schema item) {
        require(JsonToken.START_OBJECT);
        Map<String, @Nullable Object> pairs = new LinkedHashMap<>();
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            String key = json.currentName();
            json.nextToken();
            pairs.put(key, value(item));
        }
        return pairs;
    }

    private @Nullable Object symbol(Schema schema) {
        String known = schema.hasEnumSymbol(json.getString()) ? json.getString() : schema.getEnumDefault();
        return known == null ? null : classOf(schema).getEnumConstants()[schema.getEnumOrdinal(known)];
    }

    private void require(JsonToken token) {
        if (!json.hasToken(token)) {
            throw new StreamReadException(json, "expected " + token.asString());
        }
    }

    /** Empty collections are left out of the JSON, so a record begins with them. */
    private static <T extends SpecificRecord> T blank(Class<T> type) {
        try {
            T record = type.getConstructor().newInstance();
            for (Schema.Field field : record.getSchema().getFields()) {
                switch (field.schema().getType()) {
                    case ARRAY -> record.put(field.pos(), List.of());
                    case MAP -> record.put(field.pos(), Map.of());
                    default -> {}
                }
            }
            return record;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> classOf(Schema schema) {
        return CLASSES.computeIfAbsent(
                schema.getFullName(), name -> Objects.requireNonNull(Class.forName(Hash.class.getModule(), name)));
    }
}
