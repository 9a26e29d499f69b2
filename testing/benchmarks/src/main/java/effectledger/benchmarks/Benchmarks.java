package effectledger.benchmarks;

import effectledger.formats.json.Json;
import effectledger.schemas.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Runs the benchmarks. Samples go to standard error as they come, and the medians to standard output. */
@CommandLine.Command(name = "benchmarks/run", mixinStandardHelpOptions = true)
public final class Benchmarks implements Callable<Integer> {
    private static final int REPLAYED_COMMANDS = 50_000;
    private static final int WARM_UP_COMMANDS = 200_000;

    enum Part {
        replay,
        pipeline,
        dsl,
        latency,
        history,
        actors,
        seek,
        players,
        launch,
        assets
    }

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private Set<Part> parts = EnumSet.allOf(Part.class);

    @Option(names = "--log", description = "A World of Warcraft combat log, as a second workload.")
    private @Nullable Path log;

    @Option(names = "--set", description = "A setting of serve, for both sides, such as commit.interval=1s.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--assets", description = "How many other assets the imported project has. Default: 100,000.")
    private int assets = 100_000;

    @Option(names = "--matches", description = "How many matches the players have played. Default: 100,000.")
    private int matches = 100_000;

    private final Figures figures = new Figures();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("effect-ledger-benchmarks");
        try {
            Workload real = log == null ? null : new CombatLog(log, folder.resolve("log"));
            if (parts.contains(Part.replay)) {
                replay(folder, real);
            }
            if (parts.contains(Part.launch)) {
                Launching.measure(folder, figures);
            }
            if (parts.contains(Part.assets)) {
                Importing.measure(folder, assets, figures);
            }
            if (!EnumSet.of(Part.replay, Part.launch, Part.assets).containsAll(parts)) {
                try (Kafka kafka = new Kafka(folder, settings)) {
                    throughKafka(kafka, real);
                }
            }
        } finally {
            Utils.delete(folder.toFile());
        }
        if (json) {
            System.out.println(Json.MAPPER.writeValueAsString(figures.medians()));
        } else {
            figures.medians().forEach((key, value) -> System.out.printf("%-36s %12s%n", key, value));
        }
        return 0;
    }

    private void replay(Path folder, @Nullable Workload real) {
        Workload one = new Skirmishes("replay", 1, 10);
        List<Command> commands = new ArrayList<>(one.setUp());
        commands.addAll(one.next(REPLAYED_COMMANDS));
        Replay.measure(one.rules(), commands, folder.resolve("skirmish.fight"), figures);
        if (real != null) {
            Replay.measure(real.rules(), real.next(0), folder.resolve("log.fight"), figures.under("log"));
        }
    }

    private void throughKafka(Kafka kafka, @Nullable Workload real) throws IOException, InterruptedException {
        if (EnumSet.of(Part.pipeline, Part.dsl, Part.latency, Part.history).stream()
                .anyMatch(parts::contains)) {
            onTheMainWorkload(kafka);
        }
        if (parts.contains(Part.pipeline) && real != null) {
            try (LedgerSide ledger = new LedgerSide(kafka, "log", real)) {
                Throughput.againstCeiling(kafka, ledger, real, figures.under("log"));
            }
        }
        if (parts.contains(Part.actors)) {
            Throughput.asActorsGrow(kafka, figures);
        }
        if (parts.contains(Part.seek)) {
            Seeking.measure(kafka, figures);
        }
        if (parts.contains(Part.players)) {
            Careers.measure(kafka, matches, figures);
        }
    }

    private void onTheMainWorkload(Kafka kafka) {
        Workload workload = Skirmishes.main();
        try (LedgerSide ledger = new LedgerSide(kafka, "main", workload)) {
            // Until the effects have built up to their steady number, and the compiler has done most of its work.
            ledger.run(workload.next(WARM_UP_COMMANDS));
            figures.add("threads", ledger.pipeline.settings.threads());
            figures.add("commitIntervalMillis", (double)
                    ledger.pipeline.settings.commitInterval().toMillis());
            // First, while there is little for history to catch up on.
            if (parts.contains(Part.history)) {
                Throughput.withHistory(ledger, workload, figures);
            }
            if (parts.contains(Part.pipeline)) {
                Throughput.againstCeiling(kafka, ledger, workload, figures);
            }
            if (parts.contains(Part.dsl)) {
                Throughput.againstPlainAggregate(kafka, ledger, workload, figures);
            }
            if (parts.contains(Part.latency)) {
                Latency.againstCeiling(kafka, ledger, workload, figures);
            }
        }
    }
}
