package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.cli.stack.Stack;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.schemas.Command;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;

/**
 * The state at a random time, over HTTP, in a long match and a short one.
 *
 * <p>At a real pace history commits about one command of a match at a time, and writing millions that way takes hours.
 * But a seek reads only back to a checkpoint. So each match is loaded in bulk, and then played on with a commit for
 * every command. That last stretch is small enough to stay in RocksDB's cache, and the long match is not. So seeks go
 * both into the stretch and anywhere in the match, and the slower of the two kinds counts.
 */
final class Seeking {
    private static final int SEEKS = 400;
    private static final int SHORT_EVENTS = 50_000;
    private static final int LONG_EVENTS = 5_000_000;

    /** More than lie between two checkpoints, so that a seek after them reads nothing that came in bulk. */
    private static final int LEAD_IN_COMMANDS = 400;

    private static final int SOUGHT_COMMANDS = 800;

    private record P99(double inSmall, double inLarge) {}

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Random random = new Random(1);
    private final Pipeline pipeline;

    private Seeking(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    static void measure(Kafka kafka, Scale scale, Figures all) throws IOException, InterruptedException {
        try (Pipeline pipeline = new Pipeline(kafka, "seeking");
                RulesTopic rules = new RulesTopic(pipeline.settings)) {
            rules.publish(Skirmishes.RULES);
            new Seeking(pipeline).run(kafka, scale, all);
        }
    }

    private void run(Kafka kafka, Scale scale, Figures all) throws IOException, InterruptedException {
        Match small = new Match("short");
        Match large = new Match("long");
        try (Stack unused = kafka.serveHistory("seeking", Map.of())) {
            small.loadUpTo(SHORT_EVENTS);
            large.loadUpTo(scale.of(LONG_EVENTS));
            pipeline.awaitFiled();
        }
        // History commits as soon as it can, or each command would wait out the usual interval.
        try (Stack stack = kafka.serveHistory("seeking", Map.of("commit.interval", "1ms"))) {
            for (int command = -LEAD_IN_COMMANDS; command < scale.of(SOUGHT_COMMANDS); command++) {
                small.playOne(command >= 0);
                large.playOne(command >= 0);
                pipeline.awaitFiled();
            }
            compare(stack.url(), small, large, all);
        }
    }

    private void compare(URI server, Match small, Match large, Figures all) throws IOException, InterruptedException {
        Pipeline.await(() -> holds(server, large.state) && holds(server, small.state));
        for (Figures figures : all.rounds()) {
            P99 paced = p99Millis(server, small, large, Match::pacedMicros);
            P99 anywhere = p99Millis(server, small, large, Match::anyMicros);
            double inLarge = Math.max(paced.inLarge(), anywhere.inLarge());
            figures.add("seekGrowth", inLarge / Math.max(paced.inSmall(), anywhere.inSmall()));
            figures.add("seekP99Millis", inLarge);
            figures.add("pacedSeekP99Millis", paced.inLarge());
            figures.add("bulkSeekP99Millis", anywhere.inLarge());
        }
    }

    private boolean holds(URI server, MatchState match) {
        return client.sendAsync(request(server, match, "seq=" + match.seq()), BodyHandlers.discarding())
                        .join()
                        .statusCode()
                == 200;
    }

    /** The two matches take turns, so that a busy moment of the machine slows both. */
    private P99 p99Millis(URI server, Match small, Match large, ToLongFunction<Match> micros)
            throws IOException, InterruptedException {
        double[] inSmall = new double[SEEKS];
        double[] inLarge = new double[SEEKS];
        for (int i = 0; i < SEEKS; i++) {
            inSmall[i] = seekMillis(server, small, micros.applyAsLong(small));
            inLarge[i] = seekMillis(server, large, micros.applyAsLong(large));
        }
        return new P99(Figures.percentile(inSmall, 0.99), Figures.percentile(inLarge, 0.99));
    }

    private double seekMillis(URI server, Match match, long micros) throws IOException, InterruptedException {
        HttpRequest request = request(server, match.state, "at=" + BigDecimal.valueOf(micros, 6));
        long start = System.nanoTime();
        var response = client.send(request, BodyHandlers.ofString());
        double millis = (System.nanoTime() - start) / 1e6;
        if (response.statusCode() != 200) {
            throw new IOException(response.body());
        }
        return millis;
    }

    private HttpRequest request(URI server, MatchState match, String query) {
        return HttpRequest.newBuilder(server.resolve("/v1/matches/" + match.match() + "/state?" + query))
                .build();
    }

    /** History reads only events, so they are written straight to its topic. */
    private final class Match {
        private final Workload workload;
        private final MatchState state = new MatchState();
        private final Decider decider = new Decider(Rulebook.compile(Skirmishes.RULES, Plugins.none()), state);
        private final List<Long> soughtMicros = new ArrayList<>();

        Match(String name) {
            workload = Skirmishes.endless(name, 10);
            play(workload.setUp());
        }

        void loadUpTo(int events) {
            while (state.seq() < events) {
                play(workload.next(100));
            }
        }

        void playOne(boolean sought) {
            play(workload.next(1));
            if (sought) {
                soughtMicros.add(state.clockMicros());
            }
        }

        long pacedMicros() {
            return soughtMicros.get(random.nextInt(soughtMicros.size()));
        }

        long anyMicros() {
            return random.nextLong(state.clockMicros());
        }

        private void play(List<Command> commands) {
            commands.forEach(command -> decider.decide(command, pipeline::send));
        }
    }
}
