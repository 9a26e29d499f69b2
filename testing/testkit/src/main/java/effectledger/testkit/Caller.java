package effectledger.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandler;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A test's way to call a server that it started. */
public record Caller(URI server, Map<String, String> headers, HttpClient client) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A whole answer. */
    public static final class Reply {
        private final HttpResponse<byte[]> response;

        private Reply(HttpResponse<byte[]> response) {
            this.response = response;
        }

        public int status() {
            return response.statusCode();
        }

        public String header(String name) {
            HttpHeaders all = response.headers();
            return all.firstValue(name).orElse("");
        }

        public byte[] bytes() {
            return response.body();
        }

        public String text() {
            return new String(bytes(), UTF_8);
        }

        /** The body, which must have come with this status. */
        public JsonNode json(int expectedStatus) {
            if (status() != expectedStatus) {
                throw new AssertionError(
                        response.uri() + " gave " + status() + ", not " + expectedStatus + ": " + text());
            }
            return JsonMapper.shared().readTree(bytes());
        }

        /** One field of each item of a list, as text. */
        public List<String> each(String field) {
            return json(200)
                    .valueStream()
                    .map(item -> item.path(field).asString())
                    .toList();
        }

        /** The detail of a problem, which must have come with this status. */
        public String problem(int expectedStatus) {
            JsonNode problem = json(expectedStatus);
            if (!header("Content-Type").startsWith("application/problem+json")) {
                throw new AssertionError("A problem came as " + header("Content-Type"));
            }
            return problem.required("detail").asString();
        }
    }

    public Caller(URI server) {
        this(server, Map.of(), CLIENT);
    }

    /** The same, on new connections that trust this CA. */
    public Caller trusting(Authority authority) {
        return new Caller(
                server,
                headers,
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .sslContext(authority.trust())
                        .build());
    }

    /** Text as one segment of a path, or one value of a query. */
    public static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    public Caller with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Caller(server, more, client);
    }

    public Reply get(String target) {
        return call("GET", target, BodyPublishers.noBody());
    }

    public Reply post(String target, String contentType, String body) {
        return with("Content-Type", contentType).call("POST", target, BodyPublishers.ofString(body));
    }

    public Reply call(String method, String target, BodyPublisher body) {
        return new Reply(send(method, target, body, BodyHandlers.ofByteArray()));
    }

    /** The lines of an answer, as they come. Close it. */
    public Stream<String> lines(String target) {
        return send("GET", target, BodyPublishers.noBody(), BodyHandlers.ofLines())
                .body();
    }

    private <T> HttpResponse<T> send(String method, String target, BodyPublisher body, BodyHandler<T> handler) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + target))
                .method(method, body)
                .timeout(Duration.ofMinutes(3));
        headers.forEach(request::header);
        try {
            return client.send(request.build(), handler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
