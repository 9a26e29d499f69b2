package effectledger.replay.file;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A file's schema, matched against this version's. Fields and symbols are only ever appended, so a fight file's schema
 * is ours or a beginning of it. Anything else is turned away, and no class is ever looked up by a name from a file.
 */
final class Shape {
    final Schema ours;
    final Schema.Type type;

    /** The fields that the file has, a union's branches, or the one type of an array's or a map's values. */
    Shape[] parts = {};

    /** The constants of an enum, in the file's order. */
    Object[] symbols = {};

    /** Makes an empty record or fixed value. */
    private @Nullable Constructor<?> constructor;

    private Shape(Schema ours) {
        this.ours = ours;
        this.type = ours.getType();
    }

    /** @throws Malformed if the file's schema is neither ours nor an earlier form of it */
    static Shape of(Schema written, Schema ours) {
        try {
            return of(written, ours, new HashMap<>());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The generated Avro classes do not match their schema", e);
        }
    }

    Object newValue() {
        try {
            return Objects.requireNonNull(constructor).newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot make a " + ours.getName(), e);
        }
    }

    private static Shape of(Schema written, Schema ours, Map<String, Shape> records)
            throws ReflectiveOperationException {
        require(written.getType() == ours.getType(), ours);
        Shape shape = new Shape(ours);
        List<Shape> parts = new ArrayList<>();
        switch (ours.getType()) {
            case RECORD -> {
                require(written.getFullName().equals(ours.getFullName()), ours);
                Shape known = records.putIfAbsent(ours.getFullName(), shape);
                if (known != null) {
                    return known;
                }
                shape.constructor = Class.forName(ours.getFullName()).getConstructor();
                require(written.getFields().size() <= ours.getFields().size(), ours);
                for (Schema.Field field : ours.getFields()) {
                    if (field.pos() >= written.getFields().size()) {
                        require(field.hasDefaultValue(), ours);
                        continue;
                    }
                    Schema.Field theirs = written.getFields().get(field.pos());
                    require(theirs.name().equals(field.name()), ours);
                    parts.add(of(theirs.schema(), field.schema(), records));
                }
            }
            case UNION -> {
                require(written.getTypes().size() == ours.getTypes().size(), ours);
                for (int i = 0; i < ours.getTypes().size(); i++) {
                    parts.add(of(written.getTypes().get(i), ours.getTypes().get(i), records));
                }
            }
            case ENUM -> {
                require(ours.getEnumSymbols().containsAll(written.getEnumSymbols()), ours);
                Object[] constants = Class.forName(ours.getFullName()).getEnumConstants();
                shape.symbols = written.getEnumSymbols().stream()
                        .map(symbol -> constants[ours.getEnumOrdinal(symbol)])
                        .toArray();
            }
            case FIXED -> {
                require(written.getFixedSize() == ours.getFixedSize(), ours);
                shape.constructor = Class.forName(ours.getFullName()).getConstructor();
            }
            case ARRAY -> parts.add(of(written.getElementType(), ours.getElementType(), records));
            case MAP -> parts.add(of(written.getValueType(), ours.getValueType(), records));
            default -> {}
        }
        shape.parts = parts.toArray(Shape[]::new);
        return shape;
    }

    private static void require(boolean fits, Schema ours) {
        if (!fits) {
            throw new Malformed("its schema has a form of " + ours.getName() + " that this version does not know");
        }
    }
}
