package effectledger.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.LedgerServer;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Peers;
import effectledger.server.call.Quotas;
import effectledger.server.call.Route;
import effectledger.server.tls.Tls;
import effectledger.testkit.Caller;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
    private record Operation(String method, String path, String right, List<String> query) {}

    private static JsonNode openApi;

    @BeforeAll
    static void fetch() {
        try (LedgerServer server = LedgerServer.overFights(List.of(), 0)) {
            openApi = new Caller(server.url()).get("/openapi.json").json(200);
        }
    }

    @Test
    void itDescribesExactlyTheRoutesWithTheirRightsAndParameters() {
        Stream<Operation> described = openApi.path("paths").propertyStream().flatMap(path -> Stream.of("get", "post")
                .filter(path.getValue()::has)
                .map(method -> described(method, path.getKey(), path.getValue())));
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(everyRoute().stream()
                        .map(route -> new Operation(
                                route.method().name().toLowerCase(Locale.ROOT),
                                route.path(),
                                route.right() == null ? "" : route.right().word(),
                                route.parameters().stream().sorted().toList()))
                        .toList());
    }

    @Test
    void everyReferenceLeadsSomewhere() {
        assertThat(openApi.findValuesAsString("$ref"))
                .isNotEmpty()
                .noneMatch(reference -> openApi.at(reference.substring(1)).isMissingNode());
    }

    @Test
    void itsVersionIsTheProjects() throws IOException {
        assertThat(Files.readString(Path.of("pom.xml")))
                .contains("<version>" + openApi.at("/info/version").asString() + "</version>");
    }

    private static Operation described(String method, String path, JsonNode item) {
        JsonNode operation = item.path(method);
        JsonNode security = operation.has("security") ? operation.path("security") : openApi.path("security");
        List<String> query = Stream.of(item, operation)
                .flatMap(holder -> holder.path("parameters").valueStream())
                .map(parameter -> parameter.has("$ref")
                        ? openApi.at(parameter.path("$ref").asString().substring(1))
                        : parameter)
                .filter(parameter -> parameter.path("in").asString().equals("query"))
                .map(parameter -> parameter.path("name").asString())
                .sorted()
                .toList();
        return new Operation(method, path, security.at("/0/token/0").asString(""), query);
    }

    private static List<Route> everyRoute() {
        LedgerInput neverCalled = (LedgerInput) Proxy.newProxyInstance(
                LedgerInput.class.getClassLoader(), new Class<?>[] {LedgerInput.class}, (proxy, method, arguments) -> {
                    throw new AssertionError(method);
                });
        Backend backend = new Backend(
                Backend.Scope.ALL,
                new FileCatalogue(List.of()),
                neverCalled,
                Peers.NONE,
                List::of,
                new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                null,
                null);
        return new Api(backend, Tokens.NONE, Origins.NONE, Quotas.USUAL, Tls.OFF, Duration.ZERO, () -> false).routes();
    }
}
