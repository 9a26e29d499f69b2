package effectledger.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Holds docs/http.md to openapi.yaml, which the server's OpenApiTest holds to the routes. */
class RoutesTest {
    private static final Pattern ROUTE = Pattern.compile("(GET|POST)(?:, (POST))? (/[^,]+)");
    private static final JsonNode OPEN_API = new YAMLMapper()
            .readTree(Checkout.text("server/src/main/resources/effectledger/server/routes/openapi.yaml"));

    private record Route(String method, String path, String right) {}

    @Test
    void thePageListsExactlyTheRoutesWithTheirRights() {
        Stream<Route> listed = Page.of("docs/http.md")
                .rows(heading -> heading.get(0).equals("route"))
                .flatMap(RoutesTest::listedIn);
        Stream<Route> described = OPEN_API.path("paths").propertyStream().flatMap(path -> Stream.of("get", "post")
                .filter(path.getValue()::has)
                .map(method -> new Route(
                        method.toUpperCase(Locale.ROOT),
                        path.getKey(),
                        rightFor(path.getValue().path(method)))));

        assertThat(listed).isNotEmpty().containsExactlyInAnyOrderElementsOf(described.toList());
    }

    private static Stream<Route> listedIn(List<String> row) {
        return ROUTE.matcher(row.get(0)).results().flatMap(route -> Stream.concat(
                        Stream.of(route.group(1)), Stream.ofNullable(route.group(2)))
                .map(method -> new Route(method, route.group(3), row.get(1))));
    }

    private static String rightFor(JsonNode operation) {
        return (operation.has("security") ? operation : OPEN_API)
                .at("/security/0/token/0")
                .asString("none");
    }
}
