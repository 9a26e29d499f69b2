package effectledger.schemas.kafka;

import org.apache.avro.Schema;
import org.apache.kafka.common.errors.SerializationException;

/**
 * Bounds the work that a writer's schema can ask of a reader. Whoever may register a schema could otherwise make a few
 * bytes recurse until the stack overflows, or unfold into billions of empty records.
 */
final class SchemaBounds {
    private static final int MAX_DEPTH = 64;
    private static final int MAX_TYPES = 100_000;

    private final String name;
    private int types;

    private SchemaBounds(String name) {
        this.name = name;
    }

    static void check(Schema schema) {
        new SchemaBounds(schema.getFullName()).visit(schema, 0);
    }

    private void visit(Schema schema, int depth) {
        if (depth > MAX_DEPTH) {
            throw new SerializationException(
                    "The schema " + name + " is recursive, or nested deeper than " + MAX_DEPTH + ".");
        }
        if (++types > MAX_TYPES) {
            throw new SerializationException("The schema " + name + " unfolds to more than " + MAX_TYPES + " types.");
        }
        switch (schema.getType()) {
            case RECORD -> schema.getFields().forEach(field -> visit(field.schema(), depth + 1));
            case UNION -> schema.getTypes().forEach(branch -> visit(branch, depth + 1));
            case ARRAY -> visit(schema.getElementType(), depth + 1);
            case MAP -> visit(schema.getValueType(), depth + 1);
            default -> {}
        }
    }
}
