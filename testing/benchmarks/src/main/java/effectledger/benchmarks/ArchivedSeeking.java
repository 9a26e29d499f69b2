package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Season;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.cli.stack.Stack;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.store.Store;
import effectledger.schemas.Command;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The state at a random time, over HTTP, in a long match that only the archive has.
 *
 * <p>The first seek is cold: it has to fetch the file's index. The others are warm, which means that the instance has that
 * index and has answered seeks before. They go anywhere in the match, so most must still fetch their events.
 */
final class ArchivedSeeking {
    private static final String LEDGER = "archived";
    private static final String FETCHED = "ledger_archive_fetched_bytes_total";
    private static final int EVENTS = 5_000_000;
    private static final int SEEKS = 400;
    private static final int COMPARED_SEEKS = 100;

    /** Room for the match's head, indexes and result. Its events take thousands of times as much. */
    private static final long MOST_BYTES_LEFT_IN_HISTORY = 20_000;

    private final Random random = new Random(1);
    private final Workload workload = Skirmishes.endless("long", 10);
    private final MatchState state = new MatchState();
    private final Decider decider = new Decider(Rulebook.compile(Skirmishes.RULES, Plugins.none()), state);
    private final Pipeline pipeline;
    private final Instance instance;

    private ArchivedSeeking(Pipeline pipeline, Instance instance) {
        this.pipeline = pipeline;
        this.instance = instance;
    }

    static void measure(Kafka kafka, ArchiveStore store, Scale scale, Figures figures) throws IOException {
        try (Pipeline pipeline = new Pipeline(kafka, LEDGER);
                Stack stack = kafka.serveHistory(LEDGER, store.settings(LEDGER, Map.of("archive.after", "0s")));
                RulesTopic rules = new RulesTopic(pipeline.settings)) {
            rules.publish(Skirmishes.RULES);
            new ArchivedSeeking(pipeline, new Instance(stack.url()).awaitReady()).run(scale.of(EVENTS), figures);
        }
    }

    private void run(int events, Figures all) {
        Command last = play(workload.setUp());
        while (state.seq() < events) {
            last = play(workload.next(100));
        }
        pipeline.awaitFiled();
        Map<String, String> fromHistory = new HashMap<>();
        while (fromHistory.size() < COMPARED_SEEKS) {
            fromHistory.computeIfAbsent(anywhere(), instance::get);
        }

        play(List.of(Season.endAfter(last)));
        awaitDropped();
        all.add("longMatchEvents", (double) state.seq());
        all.add("longMatchFileMb", instance.metric("ledger_archive_bytes_total") / 1e6);
        seekCold(all);
        fromHistory.forEach((target, answer) -> {
            if (!instance.get(target).equals(answer)) {
                throw new IllegalStateException("The archive gives another answer than history did: " + target);
            }
        });
        all.rounds().forEach(this::seekWarm);
    }

    /** History reads only events, so they are written straight to its topic. */
    private Command play(List<Command> commands) {
        commands.forEach(command -> decider.decide(command, pipeline::send));
        return commands.get(commands.size() - 1);
    }

    private void awaitDropped() {
        Pipeline.await(() -> instance.metric("ledger_archive_matches_total") == 1);
        String changelog = Store.changelog(pipeline.settings.historyId());
        Pipeline.await(() -> new KafkaDisk(pipeline).liveBytes(changelog) <= MOST_BYTES_LEFT_IN_HISTORY);
    }

    private void seekCold(Figures figures) {
        if (instance.metric(FETCHED) > 0) {
            throw new IllegalStateException("The file was opened before the first seek, which would not be cold.");
        }
        figures.add("coldSeekMillis", millisOfASeek());
        figures.add("coldSeekFetchedKb", instance.metric(FETCHED) / 1e3);
    }

    private void seekWarm(Figures figures) {
        double before = instance.metric(FETCHED);
        double[] millis = new double[SEEKS];
        Arrays.setAll(millis, seek -> millisOfASeek());
        figures.add("warmSeekP99Millis", Figures.percentile(millis, 0.99));
        figures.add("warmSeekMillis", Figures.percentile(millis, 0.5));
        figures.add("warmSeekFetchedKb", (instance.metric(FETCHED) - before) / SEEKS / 1e3);
    }

    private double millisOfASeek() {
        String target = anywhere();
        return 1e3 * Figures.seconds(() -> instance.get(target));
    }

    private String anywhere() {
        return "/v1/matches/" + state.match() + "/state?at="
                + BigDecimal.valueOf(random.nextLong(state.clockMicros()), 6);
    }
}
