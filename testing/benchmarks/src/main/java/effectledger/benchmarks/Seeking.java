package effectledger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.cli.stack.Stack;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The state at a random time, over HTTP, in a long match and a short one. */
final class Seeking {
    private static final int SEEKS = 400;

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Random random = new Random(1);
    private final URI server;

    private Seeking(URI server) {
        this.server = server;
    }

    static void measure(Kafka kafka, Figures all) throws IOException, InterruptedException {
        try (Pipeline pipeline = new Pipeline(kafka, "seeking");
                Stack stack = kafka.serveHistory("seeking")) {
            MatchState small = record(pipeline, "short", 50_000);
            MatchState large = record(pipeline, "long", 5_000_000);
            Seeking seeking = new Seeking(stack.url());
            Pipeline.await(() -> seeking.holds(large) && seeking.holds(small));
            for (int round = 0; round <= Figures.ROUNDS; round++) {
                double inSmall = seeking.p99Millis(small);
                double inLarge = seeking.p99Millis(large);
                all.ofRound(round).add("seekGrowth", inLarge / inSmall);
                all.ofRound(round).add("seekP99Millis", inLarge);
            }
        }
    }

    /** History reads only events, so they are written straight to its topic. */
    private static MatchState record(Pipeline pipeline, String name, long events) {
        Workload workload = new Skirmishes(name, 1, 10);
        try (RulesTopic rules = new RulesTopic(pipeline.settings)) {
            rules.publish(workload.rules());
        }
        String topic = pipeline.settings.topics().events();
        var values = pipeline.settings.serde(Event.class).serializer();
        MatchState state = new MatchState();
        Decider decider = new Decider(Rulebook.compile(workload.rules(), Plugins.none()), state);
        for (List<Command> commands = workload.setUp(); state.seq() < events; commands = workload.next(100)) {
            commands.forEach(command -> decider.decide(
                    command,
                    event -> pipeline.send(new ProducerRecord<>(
                            topic, event.getMatch().getBytes(UTF_8), values.serialize(topic, event)))));
        }
        return state;
    }

    private boolean holds(MatchState match) {
        return client.sendAsync(request(match, "seq=" + match.seq()), BodyHandlers.discarding())
                        .join()
                        .statusCode()
                == 200;
    }

    private double p99Millis(MatchState match) throws IOException, InterruptedException {
        double[] millis = new double[SEEKS];
        for (int i = 0; i < SEEKS; i++) {
            HttpRequest request = request(match, "at=" + random.nextInt((int) (match.clockMicros() / 1_000_000)));
            long start = System.nanoTime();
            var response = client.send(request, BodyHandlers.ofString());
            millis[i] = (System.nanoTime() - start) / 1e6;
            if (response.statusCode() != 200) {
                throw new IOException(response.body());
            }
        }
        return Figures.percentile(millis, 0.99);
    }

    private HttpRequest request(MatchState match, String query) {
        return HttpRequest.newBuilder(server.resolve("/v1/matches/" + match.match() + "/state?" + query))
                .build();
    }
}
