package effectledger.schemas.kafka;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;

/** JSON through the Jackson that Avro brings, so that a consumer needs no other. */
final class RegistryJson {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private RegistryJson() {}

    /** The tree, or a missing node for what is not JSON, such as a proxy's error page. */
    static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    static String schemaRequest(String schema) {
        return MAPPER.createObjectNode().put("schema", schema).toString();
    }
}
