package effectledger.schemas.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** A schema as other languages should see it: without the {@code avro.java.string} hints of the generated classes. */
public final class PortableSchema {
    private PortableSchema() {}

    /** The schema as compact JSON, docs and defaults included. */
    public static String json(Schema schema) {
        return withoutHints(RegistryJson.parse(schema.toString())).toString();
    }

    private static JsonNode withoutHints(JsonNode node) {
        if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, withoutHints(array.get(i)));
            }
        } else if (node instanceof ObjectNode object) {
            if (object.remove(GenericData.STRING_PROP) != null && object.size() == 1) {
                return object.required("type");
            }
            object.properties().forEach(property -> property.setValue(withoutHints(property.getValue())));
        }
        return node;
    }
}
