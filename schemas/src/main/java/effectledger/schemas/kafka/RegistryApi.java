package effectledger.schemas.kafka;

/** Confluent Schema Registry's REST API, whether it is across a network or in this process. */
@FunctionalInterface
public interface RegistryApi {
    /** The media type of requests and responses. */
    String CONTENT_TYPE = "application/vnd.schemaregistry.v1+json";

    /**
     * Answers one request.
     *
     * @param path from the registry's root, still percent-encoded, such as {@code /schemas/ids/1}; may have a query
     * @param body JSON, or empty
     * @throws RegistryUnavailableException if no answer came
     */
    Response handle(String method, String path, String body);

    /** An HTTP status and a JSON body. */
    record Response(int status, String body) {}
}
