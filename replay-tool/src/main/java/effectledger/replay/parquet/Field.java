package effectledger.replay.parquet;

import static org.apache.parquet.format.FieldRepetitionType.OPTIONAL;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * One field of one file, which gathers its values. Any may be null. Each is declared as DuckDB declares it, since files of
 * both lie side by side and are read as one table.
 */
public final class Field {
    // Definition levels: the field is null, it is there, it has an entry, and the entry's optional part is there.
    private static final int ABSENT = 0;
    private static final int PRESENT = 1;
    private static final int ENTRY = 2;
    private static final int ENTRY_VALUE = 3;

    private enum Shape {
        SINGLE,
        LIST,
        MAP
    }

    private final Shape shape;
    private final List<SchemaElement> schema;
    private final Leaf[] leaves;

    private Field(Shape shape, List<SchemaElement> schema, Leaf... leaves) {
        this.shape = shape;
        this.schema = schema;
        this.leaves = leaves;
    }

    /** Takes a {@code String}. */
    public static Field text(String name) {
        return single(textElement(name, OPTIONAL));
    }

    /** Takes a {@code Boolean}. */
    public static Field flag(String name) {
        return single(element(name, OPTIONAL).setType(Type.BOOLEAN));
    }

    /** Takes a {@code Long} or an {@code Integer}. */
    public static Field whole(String name) {
        return single(element(name, OPTIONAL).setType(Type.INT64).setConverted_type(ConvertedType.INT_64));
    }

    /** Takes a {@code Float}. */
    public static Field amount(String name) {
        return single(element(name, OPTIONAL).setType(Type.FLOAT));
    }

    /** Takes a {@code Double}. */
    public static Field real(String name) {
        return single(element(name, OPTIONAL).setType(Type.DOUBLE));
    }

    /** Takes a {@code Long} of microseconds since 1970. */
    public static Field instant(String name) {
        return single(element(name, OPTIONAL)
                .setType(Type.INT64)
                .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
                .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MICROS(new MicroSeconds())))));
    }

    /** Takes a {@code List<String>}. */
    public static Field texts(String name) {
        return new Field(
                Shape.LIST,
                List.of(
                        element(name, OPTIONAL).setNum_children(1).setConverted_type(ConvertedType.LIST),
                        element("list", REPEATED).setNum_children(1),
                        textElement("element", OPTIONAL)),
                new Leaf(List.of(name, "list", "element"), Type.BYTE_ARRAY, ENTRY_VALUE));
    }

    /** Takes a {@code Map<String, String>}. */
    public static Field pairs(String name) {
        return new Field(
                Shape.MAP,
                List.of(
                        element(name, OPTIONAL).setNum_children(1).setConverted_type(ConvertedType.MAP),
                        element("key_value", REPEATED).setNum_children(2),
                        textElement("key", REQUIRED),
                        textElement("value", OPTIONAL)),
                new Leaf(List.of(name, "key_value", "key"), Type.BYTE_ARRAY, ENTRY),
                new Leaf(List.of(name, "key_value", "value"), Type.BYTE_ARRAY, ENTRY_VALUE));
    }

    List<SchemaElement> schema() {
        return schema;
    }

    List<Leaf> leaves() {
        return List.of(leaves);
    }

    void add(@Nullable Object value) {
        if (value == null) {
            addAbsent(ABSENT);
        } else if (shape == Shape.SINGLE) {
            leaves[0].add(value, false);
        } else if (shape == Shape.LIST) {
            addList((List<?>) value);
        } else {
            addMap((Map<?, ?>) value);
        }
    }

    private void addList(List<?> list) {
        if (list.isEmpty()) {
            addAbsent(PRESENT);
        }
        for (int i = 0; i < list.size(); i++) {
            leaves[0].add(list.get(i), i > 0);
        }
    }

    private void addMap(Map<?, ?> map) {
        if (map.isEmpty()) {
            addAbsent(PRESENT);
            return;
        }
        boolean continuesRow = false;
        for (Map.Entry<?, ?> pair : map.entrySet()) {
            leaves[0].add(pair.getKey(), continuesRow);
            leaves[1].add(pair.getValue(), continuesRow);
            continuesRow = true;
        }
    }

    private void addAbsent(int level) {
        for (Leaf leaf : leaves) {
            leaf.addAbsent(level);
        }
    }

    private static Field single(SchemaElement element) {
        return new Field(
                Shape.SINGLE,
                List.of(element),
                new Leaf(List.of(element.getName()), Objects.requireNonNull(element.getType()), PRESENT));
    }

    private static SchemaElement textElement(String name, FieldRepetitionType repetition) {
        return element(name, repetition).setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
    }

    private static SchemaElement element(String name, FieldRepetitionType repetition) {
        return new SchemaElement(name).setRepetition_type(repetition);
    }
}
