package effectledger.benchmarks;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;

/** A running instance, as a client of its HTTP port sees it. */
final class Instance {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;

    Instance(URI url) {
        this.url = url;
    }

    Instance awaitReady() {
        Pipeline.await(() -> answers("/health/ready"));
        return this;
    }

    boolean answers(String target) {
        return send(target).statusCode() == 200;
    }

    String get(String target) {
        HttpResponse<String> response = send(target);
        if (response.statusCode() != 200) {
            throw new IllegalStateException(target + ": " + response.body());
        }
        return response.body();
    }

    /** The value of a metric that has no labels. */
    double metric(String name) {
        return get("/metrics")
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }

    private HttpResponse<String> send(String target) {
        return client.sendAsync(HttpRequest.newBuilder(url.resolve(target)).build(), BodyHandlers.ofString())
                .join();
    }
}
