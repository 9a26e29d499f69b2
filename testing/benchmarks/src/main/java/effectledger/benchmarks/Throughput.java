package effectledger.benchmarks;

import effectledger.benchmarks.LedgerSide.Round;
import effectledger.benchmarks.workloads.Recordings;
import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.history.HistoryService;
import effectledger.projections.totals.TotalsService;
import effectledger.schemas.Command;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.streams.KafkaStreams;

/** Events a second from command to committed projection, against the compared applications, with history, and as matches grow. */
final class Throughput {
    private static final int COMMANDS = 100_000;

    /** A game reports about two commands for each one that it would have had decided. */
    static final int REPORTED_COMMANDS = COMMANDS / 2;

    /**
     * For both sides of a race. Before that, compilers take up to a third of the two cores. And the first matches, which all
     * began at once, would all get their checkpoints in the same round.
     */
    private static final int WARM_UPS = 5;

    private static final int DSL_COMMANDS = 6_000;
    private static final int GROWTH_COMMANDS = 30_000;

    private final Kafka kafka;
    private final Scale scale;

    Throughput(Kafka kafka, Scale scale) {
        this.kafka = kafka;
        this.scale = scale;
    }

    /** Until the effects have built up to their steady number. */
    void warmUp(LedgerSide ledger, Workload workload) {
        ledger.run(workload.next(scale.of(COMMANDS)));
    }

    void withoutHistory(LedgerSide ledger, Workload workload, Figures all) {
        try (Ceiling ceiling = new Ceiling(kafka, ledger.pipeline, "ceiling")) {
            for (Figures figures : all.roundsAfter(WARM_UPS)) {
                Ceiling.Race race = ceiling.race(workload.next(scale.of(COMMANDS)), ledger::run);
                Round ours = race.ours();
                figures.add("pipelineVsCeiling", race.ratio());
                figures.add("pipelineEventsPerSecond", ours.eventsPerSecond());
                figures.add("ceilingEventsPerSecond", race.ceilingEventsPerSecond());
                figures.add("eventsPerCommand", (double) ours.events() / ours.commands());
                figures.add("topicBytesPerEvent", (double) race.written().events() / ours.events());
            }
        }
    }

    /** Until history too has committed the events and the ended matches' results, and totals has counted those. */
    void withHistory(LedgerSide ledger, Workload workload, Figures all) {
        Settings settings = ledger.pipeline.settings;
        try (HistoryService history = HistoryService.start(settings, ledger.meters);
                TotalsService totals = TotalsService.start(settings, ledger.rules.features(), ledger.meters);
                Ceiling ceiling = new Ceiling(kafka, ledger.pipeline, "full-ceiling")) {
            history.awaitReady(Duration.ofMinutes(2));
            totals.awaitReady(Duration.ofMinutes(2));
            Runnable filing = () -> {
                ledger.pipeline.awaitRead(
                        settings.historyId(), settings.topics().events());
                Pipeline.await(history.history()::owesNoResults);
                ledger.pipeline.awaitRead(settings.totalsId(), settings.topics().results());
                ledger.pipeline.awaitRead(settings.totalsId(), TopicSetup.byPlayer(settings));
            };
            filing.run();
            List<KafkaStreams> downstream = List.of(history.streams(), totals.streams());
            for (Figures figures : all.roundsAfter(WARM_UPS)) {
                Ceiling.Race race = ceiling.race(workload.next(scale.of(COMMANDS)), commands -> {
                    downstream.forEach(KafkaStreams::resume);
                    Round round = ledger.run(commands, filing);
                    // Or their chores would slow the ceiling, and be left out of the ledger's own time.
                    downstream.forEach(KafkaStreams::pause);
                    return round;
                });
                figures.add("fullVsCeiling", race.ratio());
                figures.add("withHistoryEventsPerSecond", race.ours().eventsPerSecond());
                Traffic written = race.written();
                figures.add("kafkaBytesVsEvents", (double) written.total() / written.events());
                written.byTopic().forEach((topic, bytes) -> figures.under("kafkaBytesPerEvent")
                        .add(topic, (double) bytes / race.ours().events()));
            }
        }
    }

    /** The main workload's fights as recorded matches with no rules. */
    void recorded(Figures all) {
        Workload workload = new Recordings(Skirmishes.main());
        try (LedgerSide ledger = LedgerSide.underWay(kafka, "recorded", workload);
                Ceiling ceiling = new Ceiling(kafka, ledger.pipeline, "ceiling")) {
            for (Figures figures : all.roundsAfter(WARM_UPS)) {
                Ceiling.Race race = ceiling.race(workload.next(scale.of(REPORTED_COMMANDS)), ledger::run);
                figures.add("recordedVsCeiling", race.ratio());
                figures.add("recordedEventsPerSecond", race.ours().eventsPerSecond());
                figures.add("recordedCeilingEventsPerSecond", race.ceilingEventsPerSecond());
            }
        }
    }

    /** The aggregate serialises a whole match for each command, so this tells more of that than of the ledger. */
    void againstPlainAggregate(LedgerSide ledger, Workload workload, Figures all) {
        Workload same = Skirmishes.main();
        try (ComparedApp compared = PlainAggregate.start(kafka, same.rules())) {
            compared.seconds(same.setUp());
            for (Figures figures : all.rounds()) {
                double ours = ledger.run(workload.next(scale.of(COMMANDS / 2))).eventsPerSecond();
                List<Command> commands = same.next(scale.of(DSL_COMMANDS));
                double[] seconds = {0};
                TopicSample events = TopicSample.of(compared.pipeline, 1, () -> seconds[0] = compared.seconds(commands))
                        .get(0);
                double theirs = events.perCommand() / seconds[0];
                figures.add("pipelineVsDsl", ours / theirs);
                figures.add("dslEventsPerSecond", theirs);
            }
        }
    }

    void asActorsGrow(Figures all) {
        Workload few = Skirmishes.endless("few", 10);
        Workload many = Skirmishes.endless("many", 10_000);
        int commands = scale.of(GROWTH_COMMANDS);
        try (LedgerSide ledger = LedgerSide.underWay(kafka, "growth", few)) {
            ledger.run(many.setUp());
            for (Figures figures : all.rounds()) {
                double small = ledger.run(few.next(commands)).seconds();
                double large = ledger.run(many.next(commands)).seconds();
                figures.add("actorGrowth", large / small);
                figures.add("microsPerCommandWith10Actors", small * 1e6 / commands);
                figures.add("microsPerCommandWith10000Actors", large * 1e6 / commands);
            }
        }
    }
}
