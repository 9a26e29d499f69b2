package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Workload;
import effectledger.engine.Plugins;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.processor.LedgerProcessor;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;

/** The ledger's processor as it ships, metrics included. */
final class LedgerSide implements AutoCloseable {
    /** One timed batch of commands. */
    record Round(int commands, long events, double seconds) {
        double eventsPerSecond() {
            return events / seconds;
        }
    }

    final Pipeline pipeline;
    final MeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    final RulesTopic rules;
    private final StreamsApp processor;

    LedgerSide(Kafka kafka, String name, Rules played) {
        pipeline = new Pipeline(kafka, name);
        rules = new RulesTopic(pipeline.settings);
        rules.publish(played);
        processor = LedgerProcessor.start(pipeline.settings, rules, Plugins.none(), meters);
        processor.awaitReady(Duration.ofMinutes(2));
    }

    static LedgerSide underWay(Kafka kafka, String name, Workload workload) {
        LedgerSide ledger = new LedgerSide(kafka, name, workload.rules());
        ledger.run(workload.setUp());
        return ledger;
    }

    Round run(List<Command> commands) {
        return run(commands, () -> {});
    }

    /** @param downstream waits for whatever reads the events, and is timed too */
    Round run(List<Command> commands, Runnable downstream) {
        long decided = count("ledger.commands") + commands.size();
        long events = count("ledger.events");
        double seconds = pipeline.drain(processor.streams(), commands, () -> count("ledger.commands") >= decided);
        return new Round(commands.size(), count("ledger.events") - events, seconds + Figures.seconds(downstream));
    }

    private long count(String meter) {
        return (long) meters.counter(meter).count();
    }

    @Override
    public void close() {
        processor.close();
        rules.close();
        pipeline.close();
    }
}
