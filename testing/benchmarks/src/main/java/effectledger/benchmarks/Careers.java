package effectledger.benchmarks;

import effectledger.benchmarks.workloads.League;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.cli.stack.Stack;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.Json;
import effectledger.plumbing.rules.RulesTopic;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.Map;
import java.util.Random;

/**
 * A player's page and the ranking of suspects, over HTTP, in a ledger of many short matches. They are timed again after
 * a few long matches have doubled its events.
 */
final class Careers {
    private static final int PAGES = 200;
    private static final int SHOTS_OF_A_SHORT_MATCH = 4;
    private static final int LONG_MATCHES = 10;

    private record Times(double pageMillis, double suspectsSeconds) {}

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Random random = new Random(1);
    private final Pipeline pipeline;
    private final URI server;
    private final League league;
    private final Rulebook rulebook = Rulebook.compile(Skirmishes.RULES, Plugins.none());
    private long events;

    private Careers(Pipeline pipeline, URI server, League league) {
        this.pipeline = pipeline;
        this.server = server;
        this.league = league;
    }

    static void measure(Kafka kafka, int matches, Figures figures) throws IOException {
        try (Pipeline pipeline = new Pipeline(kafka, "careers");
                Stack stack = kafka.serveHistory("careers", Map.of());
                RulesTopic rules = new RulesTopic(pipeline.settings)) {
            rules.publish(Skirmishes.RULES);
            Careers careers = new Careers(pipeline, stack.url(), new League(Math.max(League.REGULARS, matches / 10)));
            double filling = Figures.seconds(() -> careers.play(matches, SHOTS_OF_A_SHORT_MATCH, false));
            figures.add("careersMatchesPerSecond", matches / filling);
            figures.add("careersEvents", (double) careers.events);
            Times before = careers.time(figures);

            careers.play(LONG_MATCHES, (int) (careers.events / LONG_MATCHES), true);
            figures.add("doubled.careersEvents", (double) careers.events);
            Times after = careers.time(figures.under("doubled"));
            figures.add("playerPageGrowth", after.pageMillis() / before.pageMillis());
            figures.add("suspectsGrowth", after.suspectsSeconds() / before.suspectsSeconds());
        }
    }

    /** Returns once every player's totals count these matches. History reads only events, so they go straight there. */
    private void play(int matches, int shots, boolean ofRegulars) {
        for (int match = 0; match < matches; match++) {
            Decider decider = new Decider(rulebook, new MatchState());
            league.next(shots, ofRegulars)
                    .forEach(command -> decider.decide(command, event -> {
                        events++;
                        pipeline.send(event);
                    }));
        }
        for (int player = 0; player < (ofRegulars ? League.REGULARS : league.size()); player++) {
            int played = league.matchesOf(player);
            String totals = "/v1/players/" + League.id(player) + "?limit=0";
            Pipeline.await(() -> played == 0
                    || Json.MAPPER.readTree(get(totals).body()).path("matches").asInt(0) == played);
        }
    }

    private Times time(Figures all) {
        for (Figures figures : all.rounds()) {
            double[] millis = new double[PAGES];
            for (int page = 0; page < PAGES; page++) {
                millis[page] = 1e3 * secondsFor("/v1/players/" + League.id(random.nextInt(League.REGULARS)));
            }
            figures.add("playerPageP99Millis", Figures.percentile(millis, 0.99));
            figures.add("playerPageMillis", Figures.percentile(millis, 0.5));
            figures.add("suspectsSeconds", secondsFor("/v1/suspects"));
        }
        return new Times(all.median("playerPageMillis"), all.median("suspectsSeconds"));
    }

    private double secondsFor(String target) {
        return Figures.seconds(() -> {
            HttpResponse<String> response = get(target);
            if (response.statusCode() != 200) {
                throw new IllegalStateException(target + ": " + response.body());
            }
        });
    }

    private HttpResponse<String> get(String target) {
        return client.sendAsync(HttpRequest.newBuilder(server.resolve(target)).build(), BodyHandlers.ofString())
                .join();
    }
}
