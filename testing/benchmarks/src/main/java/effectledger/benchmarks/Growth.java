package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Season;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.cli.stack.Stack;
import effectledger.formats.json.Json;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.schemas.Command;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;

/**
 * Kafka's size and the time of a restart, in two ledgers that differ only in their ended matches: one has ten times as many.
 * Each is measured first with no archive, which shows that the measures can tell, and then with those matches archived.
 */
final class Growth {
    private static final int FEW_ENDED = 20;
    private static final int OPEN = 20;
    private static final int RECENT = 5;
    private static final int RESTARTS = 3;

    /** A match's actors are given their time to leave {@code attributes} as it ends, so that is set from the start. */
    private static final Map<String, String> NO_ARCHIVE = Map.of("tombstone.after", "0s");

    /** As if every retention had run out. */
    private static final Map<String, String> LONG_AFTER =
            Map.of("archive.after", "0s", "retain.kafka", "0s", "retain.tombstones", "1s");

    private static final Map<String, String> AS_USUAL =
            Map.of("archive.after", "1h", "retain.kafka", "1h", "retain.tombstones", "1s");

    /** A ledger that has crashed: Kafka's size, and how long it took to come back. */
    private record Crash(double kafkaBytes, double restartSeconds) {}

    /** @param settled Kafka with the open matches and what the archived ones left, before any recent match */
    private record Outcome(Crash unarchived, Traffic settled, Crash archived) {}

    private final Season season = new Season();
    private final Kafka kafka;
    private final ArchiveStore store;
    private final Scale scale;
    private final String name;
    private final Pipeline pipeline;
    private final KafkaDisk disk;

    private Growth(Kafka kafka, ArchiveStore store, Scale scale, String name, Pipeline pipeline) {
        this.kafka = kafka;
        this.store = store;
        this.scale = scale;
        this.name = name;
        this.pipeline = pipeline;
        disk = new KafkaDisk(pipeline);
    }

    static void measure(Kafka kafka, ArchiveStore store, Scale scale, Figures figures) throws IOException {
        int ended = scale.of(FEW_ENDED);
        Outcome few = outcome(kafka, store, scale, "few", ended, figures);
        Outcome many = outcome(kafka, store, scale, "many", 10 * ended, figures);

        compare(few.archived(), many.archived(), figures);
        compare(few.unarchived(), many.unarchived(), figures.under("unarchived"));
        figures.add(
                "settled.kafkaGrowth",
                (double) many.settled().total() / few.settled().total());
        Traffic left = many.settled().since(few.settled());
        double more = 9.0 * ended;
        figures.add("leftBytesPerMatch", left.total() / more);
        left.byTopic()
                .forEach(
                        (topic, bytes) -> figures.add("leftBytesPerMatch." + topic, (double) Math.round(bytes / more)));
    }

    private static void compare(Crash few, Crash many, Figures figures) {
        figures.add("kafkaGrowth", many.kafkaBytes() / few.kafkaBytes());
        figures.add("restartGrowth", many.restartSeconds() / few.restartSeconds());
    }

    private static Outcome outcome(
            Kafka kafka, ArchiveStore store, Scale scale, String name, int ended, Figures figures) throws IOException {
        try (Pipeline pipeline = new Pipeline(kafka, name)) {
            return new Growth(kafka, store, scale, name, pipeline).run(ended, figures.under(name));
        }
    }

    private Outcome run(int ended, Figures figures) throws IOException {
        try (Stack stack = kafka.serve(name, NO_ARCHIVE);
                RulesTopic rules = new RulesTopic(pipeline.settings)) {
            rules.publish(Skirmishes.RULES);
            new Instance(stack.url()).awaitReady();
            // First, so that both ledgers have the same open matches.
            play(scale.of(OPEN), season::halfOfAMatch);
            // The recent matches of the first crash are archived too.
            play(ended - scale.of(RECENT), season::wholeMatch);
        }
        Crash unarchived = crash(NO_ARCHIVE, figures.under("unarchived"));
        Traffic settled = archive(ended, figures);
        return new Outcome(unarchived, settled, crash(store.settings(name, AS_USUAL), figures));
    }

    /** Archives the ended matches whole and the open ones in part, and lets Kafka shed them. */
    private Traffic archive(int ended, Figures figures) throws IOException {
        try (Stack stack = kafka.serve(name, store.settings(name, LONG_AFTER))) {
            Instance instance = new Instance(stack.url()).awaitReady();
            Pipeline.await(() -> instance.metric("ledger_archive_matches_total") == ended
                    && instance.metric("ledger_archive_due") == 0);
            double archiving = cpuMicros("archiver");
            disk.awaitSettled();
            double events = eventsOf(instance);
            figures.add("archivedEvents", events);
            figures.add(
                    "archiveBytesPerEvent", store.sizes(kafka, name, "fights/").getSum() / events);
            figures.add("archiverCpuMicrosPerEvent", archiving / events);
            figures.add("trimmerCpuMicrosPerEvent", cpuMicros("ledger-trimming") / events);
            LongSummaryStatistics parts = store.sizes(kafka, name, "manifest/");
            double entries = (double) (parts.getSum() - parts.getCount() * parts.getMin());
            figures.add("manifestBytesPerPart", (double) parts.getMin());
            figures.add("manifestBytesPerMatch", entries / (ended + scale.of(OPEN)));
        }
        Traffic settled = disk.sizes();
        figures.add("settled.kafkaMb", settled.total() / 1e6);
        return settled;
    }

    /** One instance plays the recent matches and is killed. Another takes its place. */
    private Crash crash(Map<String, String> settings, Figures figures) throws IOException {
        liveUntilKilled(settings, () -> play(scale.of(RECENT), season::wholeMatch));
        double bytes = (double) disk.sizes().total();
        figures.add("kafkaMb", bytes / 1e6);
        for (int restart = 0; restart < RESTARTS; restart++) {
            figures.add("restartSeconds", liveUntilKilled(settings, () -> {}));
        }
        return new Crash(bytes, figures.median("restartSeconds"));
    }

    /** Gives the seconds from the launch until the instance was ready. */
    private double liveUntilKilled(Map<String, String> settings, Runnable work) throws IOException {
        long start = System.nanoTime();
        Process process = kafka.launch(name, settings).start();
        try {
            String listening = Objects.requireNonNull(process.inputReader().readLine(), "serve did not start");
            new Instance(URI.create(listening.split("\\s", -1)[1])).awaitReady();
            double seconds = (System.nanoTime() - start) / 1e9;
            work.run();
            return seconds;
        } finally {
            process.destroyForcibly().onExit().join();
            pipeline.settings.applicationIds().forEach(this::expelMembers);
        }
    }

    /** Else the next start would wait out their session, and that fixed time would hide any growth. */
    private void expelMembers(String group) {
        if (!pipeline.cluster.members(group).isEmpty()) {
            Cluster.await(pipeline.cluster
                    .admin()
                    .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                    .all());
        }
    }

    /** Returns once history has filed the matches. */
    private void play(int matches, Supplier<List<Command>> next) {
        for (int match = 0; match < matches; match++) {
            next.get().forEach(command -> pipeline.send(pipeline.record(command)));
        }
        pipeline.awaitDecidedAndFiled();
    }

    private static double eventsOf(Instance instance) {
        return Json.MAPPER
                .readTree(instance.get("/v1/matches?limit=1000"))
                .valueStream()
                .mapToLong(match -> match.required("seq").asLong())
                .sum();
    }

    /** What the living threads of that name have used. */
    private static double cpuMicros(String threadName) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().equals(threadName))
                        .mapToLong(thread -> threads.getThreadCpuTime(thread.getId()))
                        .sum()
                / 1e3;
    }
}
