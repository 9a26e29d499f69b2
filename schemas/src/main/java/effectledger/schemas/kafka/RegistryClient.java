package effectledger.schemas.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.SerializationException;

/**
 * The three questions that a serde asks a schema registry. Thread-safe; answers are kept for good, failures never.
 *
 * <p>Every method throws {@link SerializationException} when the registry says no, which asking again will not change,
 * and {@link RegistryUnavailableException} for anything else.
 */
public final class RegistryClient {
    /** No such subject, no such schema, incompatible, invalid. A bare 404 may come from a proxy, so it is not here. */
    private static final Set<Integer> FINAL_ERROR_CODES = Set.of(40401, 40403, 409, 40901, 42201);

    private final RegistryApi api;
    private final Map<Integer, Schema> schemas = new ConcurrentHashMap<>();
    private final Map<Question, Integer> ids = new ConcurrentHashMap<>();

    public RegistryClient(RegistryApi api) {
        this.api = api;
    }

    /** A client made from {@link RegistrySettings}. Other settings are ignored. */
    public static RegistryClient of(Map<String, ?> settings) {
        return new RegistryClient(new RegistrySettings(settings).api());
    }

    /** The schema's id, after adding it to the subject if it is new there. */
    public int register(String subject, Schema schema) {
        return id(new Question(subjectPath(subject) + "/versions", schema), "register", subject);
    }

    /** The id of a schema that the subject already has. */
    public int lookUp(String subject, Schema schema) {
        return id(new Question(subjectPath(subject), schema), "find", subject);
    }

    public Schema schema(int id) {
        return schemas.computeIfAbsent(id, this::fetch);
    }

    private int id(Question question, String verb, String subject) {
        return ids.computeIfAbsent(question, unused -> {
            String request = RegistryJson.schemaRequest(PortableSchema.json(question.schema()));
            String purpose = verb + " " + question.schema().getName() + " under " + subject;
            return ask("POST", question.path(), request, "id", purpose).asInt();
        });
    }

    private Schema fetch(int id) {
        String text = ask("GET", "/schemas/ids/" + id, "", "schema", "find schema " + id)
                .asText();
        try {
            return new Schema.Parser().parse(text);
        } catch (RuntimeException e) {
            throw new SerializationException("Schema " + id + " is not a self-contained Avro schema.", e);
        }
    }

    private JsonNode ask(String method, String path, String request, String field, String purpose) {
        RegistryApi.Response response = api.handle(method, path, request);
        JsonNode answer = RegistryJson.parse(response.body());
        if (response.status() == 200 && answer.hasNonNull(field)) {
            return answer.required(field);
        }
        String failure = "The schema registry did not " + purpose + ": ";
        if (FINAL_ERROR_CODES.contains(answer.path("error_code").asInt())) {
            throw new SerializationException(failure + answer.path("message").asText());
        }
        String setting = response.status() == 401 || response.status() == 403
                ? RegistrySettings.USER_INFO
                : RegistrySettings.URL;
        throw new RegistryUnavailableException(
                failure + "it answered HTTP " + response.status() + ". Check " + setting + ".", null);
    }

    private static String subjectPath(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }

    private record Question(String path, Schema schema) {}
}
