package effectledger.processor;

import effectledger.engine.Plugins;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.plumbing.streams.StreamsSettings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.RunningVersions;
import effectledger.processor.decide.RulebookCache;
import effectledger.processor.decide.SharedByTasks;
import effectledger.processor.decide.TransactionClock;
import effectledger.processor.intake.FeatureGate;
import effectledger.processor.output.ProcessorMeters;
import effectledger.processor.output.TopicCodecs;
import effectledger.processor.waiting.Watermark;
import effectledger.projections.Projections;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** The application that turns commands into events and projections, exactly once. */
public final class LedgerProcessor {
    private LedgerProcessor() {}

    /**
     * Checks the topics, registers their schemas and starts, without waiting until it is ready. The caller closes the
     * service, and afterwards the rules.
     *
     * @throws BadSetup if a setting or topic must change, or the store's changelog is gone
     * @throws Unavailable if Kafka or the registry cannot be reached
     */
    public static StreamsApp start(Settings settings, RulesTopic rules, Plugins plugins, MeterRegistry registry) {
        Cluster cluster = new Cluster(settings);
        try {
            String id = settings.processorId();
            String commands = settings.topics().commands();
            TopicSetup setup = new TopicSetup(settings, cluster);
            Partitions partitions = setup.ensurePublic(Projections.ALL);
            refuseToFork(settings, cluster, partitions);
            Map<String, Object> config =
                    StreamsSettings.of(settings, id, setup.ensureChangelog(Store.changelog(id), partitions));
            TopicCodecs.of(settings, Retries.NONE).register();
            rules.features().turnOnIfNew();
            RunningVersions.mark(config, rules.features().level());

            Retries retries = new Retries();
            Watermark watermark = new Watermark(cluster, id, commands);
            FeatureGate gate = new FeatureGate(rules.features(), retries);
            SharedByTasks shared = new SharedByTasks(
                    settings,
                    partitions,
                    TopicCodecs.of(settings, retries, gate::dropUnasked),
                    new RulebookCache(rules, plugins, retries),
                    gate,
                    watermark,
                    new ProcessorMeters(registry),
                    new TransactionClock(settings.commitInterval(), StreamsSettings.transactionTimeout(config)),
                    new AtomicInteger());
            StreamsApp service =
                    new StreamsApp("processor", LedgerTopology.of(shared), config, registry, retries, cluster::close);
            watermark.follow(retries);
            return service;
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** With events but no store, a start sent again would begin a second chain under the same match. */
    private static void refuseToFork(Settings settings, Cluster cluster, Partitions partitions) {
        String changelog = Store.changelog(settings.processorId());
        BooleanSupplier noStore = () -> cluster.describe(changelog).isEmpty()
                || cluster.ends(changelog).values().stream().allMatch(end -> end == 0);
        // Asked again afterwards, because another instance may have made its first commit meanwhile.
        if (noStore.getAsBoolean() && hasEvents(settings, cluster, partitions) && noStore.getAsBoolean()) {
            throw new BadSetup("The topic %s holds events, but %s is gone or empty. Run `ledger rebuild`."
                    .formatted(settings.topics().events(), changelog));
        }
    }

    private static boolean hasEvents(Settings settings, Cluster cluster, Partitions partitions) {
        return cluster.isTrimmed(settings.topics().events())
                || IntStream.range(0, partitions.count()).anyMatch(partition -> {
                    try (var events = cluster.read(settings.topics().events(), partition)) {
                        return events.findAny().isPresent();
                    }
                });
    }
}
