package effectledger.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.formats.json.Json;
import effectledger.schemas.kafka.RegistryApi;
import effectledger.server.access.Right;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.call.Call;
import effectledger.server.call.Route;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What the server says about itself: to probes, to Prometheus and to people. */
public final class ServiceRoutes {
    public static final String REGISTRY = "/registry";

    record About(
            String version,
            String mode,
            boolean tokens,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unreadable) {}

    private ServiceRoutes() {}

    public static List<Route> routes(Backend backend, Tokens tokens) {
        String mode = backend.input() == null ? "files" : "kafka";
        return List.of(
                open("/health/live", call -> call.result(HttpStatus.OK, Map.of("status", "live"))),
                open("/health/ready", call -> ready(backend, call)),
                open("/openapi.json", call -> call.document(Stream.of(Json.text(openApi())))),
                open("/v1/server", call -> {
                    String version = openApi().at("/info/version").asString();
                    call.result(
                            HttpStatus.OK,
                            new About(
                                    version,
                                    mode,
                                    tokens.required(),
                                    backend.catalogue().unreadable()));
                }),
                Route.get("/metrics", Right.READ, List.of(), call -> backend.meters()
                        .scrape(call.open("text/plain; version=0.0.4; charset=utf-8"))));
    }

    /** Hands a request under {@link #REGISTRY} to the schema registry, which has errors of its own shape. */
    public static void askRegistry(RegistryApi registry, Call call) throws IOException, InterruptedException {
        Context context = call.context();
        boolean hasBody =
                context.method().equals(HandlerType.POST) || context.method().equals(HandlerType.PUT);
        RegistryApi.Response response = registry.handle(
                context.method().name(),
                context.path().substring(REGISTRY.length()),
                hasBody ? new String(call.body(RegistryApi.CONTENT_TYPE, RulesBody.HEAP_PER_BYTE), UTF_8) : "");
        context.status(response.status());
        call.open(RegistryApi.CONTENT_TYPE).write(response.body().getBytes(UTF_8));
    }

    private static Route open(String path, Route.Action action) {
        return Route.get(path, null, List.of(), action);
    }

    private static void ready(Backend backend, Call call) throws IOException {
        List<String> awaited = backend.awaited().get();
        if (!awaited.isEmpty()) {
            throw new HttpProblem(HttpStatus.SERVICE_UNAVAILABLE, "Waiting for " + String.join(" and ", awaited) + ".");
        }
        call.result(HttpStatus.OK, Map.of("status", "ready"));
    }

    private static JsonNode openApi() {
        return Description.OPEN_API;
    }

    /** Read on first need. */
    private static final class Description {
        static final JsonNode OPEN_API = read(ServiceRoutes.class.getResourceAsStream("openapi.yaml"));

        private static JsonNode read(InputStream yaml) {
            return new YAMLMapper().readTree(Objects.requireNonNull(yaml));
        }
    }
}
