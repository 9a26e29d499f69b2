package effectledger.replay.file;

import effectledger.schemas.FightEntry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificFixed;
import org.apache.avro.specific.SpecificRecordBase;
import org.jspecify.annotations.Nullable;

/**
 * Decodes entries into the generated classes. It stands in for Avro's own reader because a file may come from anyone:
 * this one limits how deep an entry nests and how much heap it unpacks to. It is also what a replay spends most time in.
 */
final class EntryDecoder {
    private static final int DEEPEST = 256;
    private static final long MOST_HEAP_BYTES = 128 << 20;
    private static final int OBJECT_BYTES = 16;
    private static final int SLOT_BYTES = 6;
    private static final int TEXT_BYTES = 40;

    private final Shape entry;
    private final Input in;
    private long heapBytes;

    EntryDecoder(Shape entry, Input in) {
        this.entry = entry;
        this.in = in;
    }

    FightEntry next() {
        heapBytes = 0;
        return (FightEntry) record(entry, 0);
    }

    private @Nullable Object value(Shape shape, int depth) {
        return switch (shape.type) {
            case NULL -> null;
            case BOOLEAN -> in.readByte() != 0;
            case INT -> in.readInt();
            case LONG -> in.readLong();
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case STRING -> in.readString();
            case BYTES -> ByteBuffer.wrap(in.readBytes());
            case ENUM -> shape.symbols[in.readChoice(shape.symbols.length)];
            case UNION -> value(shape.parts[in.readChoice(shape.parts.length)], depth);
            case FIXED -> fixed(shape);
            case ARRAY -> list(shape.parts[0], depth);
            case MAP -> map(shape.parts[0], depth);
            case RECORD -> record(shape, depth + 1);
        };
    }

    private SpecificRecordBase record(Shape shape, int depth) {
        if (depth > DEEPEST) {
            throw new Malformed("an entry nests too deeply");
        }
        Shape[] fields = shape.parts;
        spend(OBJECT_BYTES + (long) SLOT_BYTES * fields.length);
        SpecificRecordBase record = (SpecificRecordBase) shape.newValue();
        for (int i = 0; i < fields.length; i++) {
            Shape field = fields[i];
            if (field.type == Schema.Type.UNION) {
                field = field.parts[in.readChoice(field.parts.length)];
            }
            // Most fields of most events are null, which a new record already has.
            if (field.type != Schema.Type.NULL) {
                record.put(i, value(field, depth));
            }
        }
        List<Schema.Field> ours = shape.ours.getFields();
        for (int i = fields.length; i < ours.size(); i++) {
            record.put(i, SpecificData.get().getDefaultValue(ours.get(i)));
        }
        return record;
    }

    private SpecificFixed fixed(Shape shape) {
        SpecificFixed fixed = (SpecificFixed) shape.newValue();
        in.readInto(fixed.bytes());
        return fixed;
    }

    private List<@Nullable Object> list(Shape item, int depth) {
        long count = in.readCount();
        if (count == 0) {
            return List.of();
        }
        List<@Nullable Object> items = new ArrayList<>((int) Math.min(count, 16));
        for (; count > 0; count = in.readCount()) {
            spend(TEXT_BYTES + count * (item.type == Schema.Type.STRING ? TEXT_BYTES : SLOT_BYTES));
            for (long i = 0; i < count; i++) {
                items.add(value(item, depth));
            }
        }
        return items;
    }

    private Map<String, @Nullable Object> map(Shape value, int depth) {
        long count = in.readCount();
        if (count == 0) {
            return Map.of();
        }
        Map<String, @Nullable Object> pairs = new LinkedHashMap<>(4);
        for (; count > 0; count = in.readCount()) {
            spend((1 + count) * 3 * TEXT_BYTES);
            for (long i = 0; i < count; i++) {
                pairs.put(in.readString(), value(value, depth));
            }
        }
        return pairs;
    }

    private void spend(long bytes) {
        heapBytes += bytes;
        if (heapBytes > MOST_HEAP_BYTES) {
            throw new Malformed("an entry unpacks to more than " + (MOST_HEAP_BYTES >> 20) + " MiB");
        }
    }
}
