package effectledger.engine;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.BinaryData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The encoding that hashes cover. A record is its fields in order, each as its position (from 1) and its value, and
 * then a 0. A field that has its default is left out, so appending one to a schema changes no hash. Numbers, booleans
 * and strings are as in Avro's binary encoding, an enum is its symbol, and an array or map is its size and then its
 * items, a map's by the UTF-8 bytes of their keys.
 */
public final class Canonical {
    private static final int LONGEST_NUMBER = 10;
    private static final ClassValue<@Nullable Object[]> DEFAULTS = new ClassValue<>() {
        @Override
        protected @Nullable Object[] computeValue(Class<?> type) {
            return defaultsOf(type);
        }
    };

    private byte[] buffer = new byte[256];
    private int size;

    /** The encoding of one generated record. */
    public byte[] encode(SpecificRecord record) {
        write(record, -1);
        return Arrays.copyOf(buffer, size);
    }

    /** Encodes into {@link #buffer()}, leaving out the field at one position. */
    void write(IndexedRecord record, int skipped) {
        size = 0;
        record(record, skipped);
    }

    byte[] buffer() {
        return buffer;
    }

    int size() {
        return size;
    }

    private void record(IndexedRecord record, int skipped) {
        @Nullable Object[] defaults = DEFAULTS.get(record.getClass());
        for (int position = 0; position < defaults.length; position++) {
            Object value = record.get(position);
            if (value != null && position != skipped && !isDefault(value, defaults[position])) {
                number(position + 1);
                value(value);
            }
        }
        number(0);
    }

    private static boolean isDefault(Object value, @Nullable Object fallback) {
        if (fallback == null) {
            return false;
        }
        if (fallback instanceof List) {
            return ((List<?>) value).isEmpty();
        }
        return fallback.equals(value instanceof Enum<?> symbol ? symbol.name() : value);
    }

    private void value(Object value) {
        reserve(LONGEST_NUMBER);
        if (value instanceof String text) {
            text(text.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof Long number) {
            number(number);
        } else if (value instanceof Float number) {
            size += BinaryData.encodeFloat(number, buffer, size);
        } else if (value instanceof Integer number) {
            number(number);
        } else if (value instanceof Double number) {
            size += BinaryData.encodeDouble(number, buffer, size);
        } else if (value instanceof Boolean truth) {
            size += BinaryData.encodeBoolean(truth, buffer, size);
        } else if (value instanceof Enum<?> symbol) {
            value(symbol.name());
        } else if (value instanceof IndexedRecord record) {
            record(record, -1);
        } else if (value instanceof List<?> items) {
            number(items.size());
            items.forEach(this::value);
        } else if (value instanceof Map<?, ?> map) {
            map(map);
        } else {
            raw(((GenericFixed) value).bytes());
        }
    }

    private void map(Map<?, ?> map) {
        Map<byte[], Object> sorted = new TreeMap<>(Arrays::compareUnsigned);
        map.forEach((key, value) -> sorted.put(key.toString().getBytes(StandardCharsets.UTF_8), value));
        number(sorted.size());
        sorted.forEach((key, value) -> {
            text(key);
            value(value);
        });
    }

    private void text(byte[] utf8) {
        number(utf8.length);
        raw(utf8);
    }

    private void raw(byte[] bytes) {
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    private void number(long value) {
        reserve(LONGEST_NUMBER);
        size += BinaryData.encodeLong(value, buffer, size);
    }

    private void reserve(int bytes) {
        if (size + bytes > buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * (size + bytes));
        }
    }

    private static @Nullable Object[] defaultsOf(Class<?> type) {
        try {
            Schema schema = (Schema) type.getField("SCHEMA$").get(null);
            return schema.getFields().stream().map(Canonical::defaultOf).toArray();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " is not a generated Avro record", e);
        }
    }

    private static @Nullable Object defaultOf(Schema.Field field) {
        Object fallback = field.defaultVal();
        if (fallback instanceof Number number) {
            return switch (field.schema().getType()) {
                case FLOAT -> (Object) number.floatValue();
                case LONG -> (Object) number.longValue();
                default -> number;
            };
        }
        return JsonProperties.NULL_VALUE.equals(fallback) ? null : fallback;
    }
}
