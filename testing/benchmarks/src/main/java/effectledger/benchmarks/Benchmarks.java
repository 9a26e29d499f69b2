package effectledger.benchmarks;

import effectledger.benchmarks.workloads.CombatLog;
import effectledger.benchmarks.workloads.Recordings;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.engine.Rulebook;
import effectledger.schemas.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Runs the benchmarks. Samples go to standard error as they come, and the medians and spreads to standard output. */
@CommandLine.Command(name = "benchmarks/run", mixinStandardHelpOptions = true)
public final class Benchmarks implements Callable<Integer> {
    private static final int REPLAYED_COMMANDS = 50_000;
    private static final int CHECKED_COMMANDS = 1_000;

    /** Long enough for opening the database and its files to weigh little, as in a real export. */
    private static final int EXPORTED_COMMANDS = 150_000;

    enum Part {
        history,
        pipeline,
        latency,
        recorded,
        audit,
        actors,
        seek,
        players,
        engine,
        checker,
        replay,
        parquet,
        launch,
        assets,
        archive,
        avro,
        dsl
    }

    private static final Set<Part> THROUGH_KAFKA = EnumSet.of(
            Part.history,
            Part.pipeline,
            Part.latency,
            Part.recorded,
            Part.audit,
            Part.actors,
            Part.seek,
            Part.players,
            Part.archive,
            Part.dsl);

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Option(
            names = "--only",
            split = ",",
            description = "Some of: ${COMPLETION-CANDIDATES}. Default: all but archive, avro and dsl.")
    private Set<Part> parts = EnumSet.complementOf(EnumSet.of(Part.archive, Part.avro, Part.dsl));

    @Option(names = "--all", description = "Also avro and dsl, which compare with Avro's reader and a plain aggregate.")
    private boolean all;

    @Option(names = "--rounds", description = "How many rounds count, after the warm-up. Default: 3.")
    private int rounds = 3;

    @Option(names = "--scale", description = "The size of the rounds and of the long match, such as 0.3. Default: 1.")
    private double share = 1;

    @Option(names = "--log", description = "A World of Warcraft combat log, as a second workload.")
    private @Nullable Path log;

    @Option(names = "--set", description = "A setting of serve, for both sides, such as commit.interval=1s.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--assets", description = "How many other assets the imported project has. Default: 100,000.")
    private int assets = 100_000;

    @Option(names = "--matches", description = "How many matches the players have played. Default: 100,000.")
    private int matches = 100_000;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rounds < 1 || !(share >= 0.01)) {
            System.err.println("--rounds must be at least 1, and --scale at least 0.01.");
            return CommandLine.ExitCode.USAGE;
        }
        if (all) {
            parts.addAll(EnumSet.of(Part.avro, Part.dsl));
        }
        Figures figures = new Figures(rounds);
        Path folder = Files.createTempDirectory("effect-ledger-benchmarks");
        try {
            Workload real = log == null ? null : new CombatLog(log, folder.resolve("log"));
            if (!Collections.disjoint(parts, THROUGH_KAFKA)) {
                try (Kafka kafka = new Kafka(folder, settings)) {
                    throughKafka(kafka, folder, real, figures);
                }
            }
            withoutKafka(folder, real, figures);
        } finally {
            Utils.delete(folder.toFile());
        }
        if (json) {
            System.out.println(figures.json());
        } else {
            figures.print(System.out);
        }
        return 0;
    }

    private void throughKafka(Kafka kafka, Path folder, @Nullable Workload real, Figures figures)
            throws IOException, InterruptedException {
        Throughput throughput = new Throughput(kafka, scale());
        if (wants(Part.history, Part.pipeline, Part.dsl, Part.latency)) {
            onTheMainWorkload(kafka, throughput, figures);
        }
        if (wants(Part.pipeline) && real != null) {
            try (LedgerSide ledger = LedgerSide.underWay(kafka, "log", real)) {
                throughput.withoutHistory(ledger, real, figures.under("log"));
            }
        }
        if (wants(Part.recorded)) {
            throughput.recorded(figures);
        }
        if (wants(Part.audit)) {
            Auditing.measure(kafka, scale(), figures);
        }
        if (wants(Part.actors)) {
            throughput.asActorsGrow(figures);
        }
        if (wants(Part.seek)) {
            Seeking.measure(kafka, scale(), figures);
        }
        if (wants(Part.players)) {
            Careers.measure(kafka, matches, figures);
        }
        if (wants(Part.archive)) {
            try (ArchiveStore store = ArchiveStore.open(folder.resolve("store"))) {
                Figures there = figures.under(store.kind());
                ArchivedSeeking.measure(kafka, store, scale(), there);
                Growth.measure(kafka, store, scale(), there);
            }
        }
    }

    private void onTheMainWorkload(Kafka kafka, Throughput throughput, Figures figures) {
        Workload workload = Skirmishes.main();
        try (LedgerSide ledger = LedgerSide.underWay(kafka, "main", workload)) {
            throughput.warmUp(ledger, workload);
            // First, while there is little for history to catch up on.
            if (wants(Part.history)) {
                throughput.withHistory(ledger, workload, figures);
            }
            if (wants(Part.pipeline)) {
                throughput.withoutHistory(ledger, workload, figures);
            }
            if (wants(Part.dsl)) {
                throughput.againstPlainAggregate(ledger, workload, figures);
            }
            if (wants(Part.latency)) {
                Latency.againstCeiling(kafka, ledger, workload, figures);
            }
            figures.add("threads", ledger.pipeline.settings.threads());
            figures.add("commitIntervalMillis", (double)
                    ledger.pipeline.settings.commitInterval().toMillis());
        }
    }

    private void withoutKafka(Path folder, @Nullable Workload real, Figures figures)
            throws IOException, InterruptedException {
        if (wants(Part.engine, Part.replay, Part.avro)) {
            onOneMatch(Skirmishes.endless("replay", 10), folder.resolve("skirmish.fight"), figures);
            if (real != null) {
                onOneMatch(real, folder.resolve("log.fight"), figures.under("log"));
            }
        }
        if (wants(Part.engine)) {
            Workload recorded = new Recordings(Skirmishes.endless("recorded", 10));
            Deciding.measure(
                    Rulebook.EMPTY.model(),
                    recorded.first(scale().of(REPLAYED_COMMANDS / 2)),
                    figures.under("recorded"));
        }
        if (wants(Part.checker)) {
            Workload checked = Recordings.checked(Skirmishes.endless("checked", 10));
            Deciding.measure(checked.rules(), checked.first(scale().of(CHECKED_COMMANDS)), figures.under("checked"));
        }
        if (wants(Part.parquet)) {
            Workload one = Skirmishes.endless("exported", 10);
            new Replay(one.rules(), one.first(scale().of(EXPORTED_COMMANDS)), folder.resolve("exported.fight"))
                    .toParquet(figures);
        }
        if (wants(Part.launch)) {
            Launching.measure(folder, figures);
        }
        if (wants(Part.assets)) {
            Importing.measure(folder, assets, figures);
        }
    }

    private void onOneMatch(Workload workload, Path file, Figures figures) {
        List<Command> commands = workload.first(scale().of(REPLAYED_COMMANDS));
        if (wants(Part.engine, Part.replay)) {
            Deciding.measure(workload.rules(), commands, figures);
        }
        if (wants(Part.replay, Part.avro)) {
            Replay replay = new Replay(workload.rules(), commands, file);
            if (wants(Part.replay)) {
                replay.againstOwnReader(figures);
            }
            if (wants(Part.avro)) {
                replay.againstAvrosReader(figures);
            }
        }
    }

    private boolean wants(Part... anyOf) {
        return Stream.of(anyOf).anyMatch(parts::contains);
    }

    private Scale scale() {
        return new Scale(share);
    }
}
