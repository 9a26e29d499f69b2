package effectledger.cli.stack;

import effectledger.archive.archiving.HeldMatches;
import effectledger.archive.restoring.ArchiveOwner;
import effectledger.engine.Plugins;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.monitoring.ClusterGauges;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.PartitionOwners;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.processor.LedgerProcessor;
import effectledger.projections.Projections;
import effectledger.projections.history.History;
import effectledger.projections.history.HistoryService;
import effectledger.projections.totals.TotalsService;
import effectledger.schemas.kafka.RegistryApi;
import effectledger.server.backend.Backend;
import effectledger.server.backend.Peers;
import effectledger.server.kafka.BrokerHealth;
import effectledger.server.kafka.CountedTotals;
import effectledger.server.kafka.GroupPeers;
import effectledger.server.kafka.HistoryCatalogue;
import effectledger.server.kafka.KafkaInput;
import effectledger.server.kafka.WaitingMatches;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The roles of one instance, running against a Kafka cluster, whichever that is. */
final class Services {
    private final RunningParts parts;
    private final Settings settings;
    private final Set<Role> roles;
    private final PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Role, StreamsApp> applications = new EnumMap<>(Role.class);
    private final Cluster cluster;
    private final BrokerHealth brokers;
    private final ClusterGauges gauges;
    private final LedgerReader reader;
    private final RulesTopic rules;
    private final @Nullable ArchiveServices archive;
    private final HistoryCatalogue.@Nullable Share share;

    /** Starts them, once {@code upgrade} has turned on what it may. They restore their stores in the background. */
    Services(RunningParts parts, Settings settings, Set<Role> roles, Consumer<FeatureSwitch> upgrade) {
        this.parts = parts;
        this.settings = settings;
        this.roles = roles;
        parts.awaiting("Kafka to create or describe the ledger's topics");
        cluster = parts.add(new Cluster(settings));
        if (settings.archive().isEmpty() && roles.contains(Role.HISTORY)) {
            ArchiveOwner.checkNoneIsNeeded(settings, cluster);
        }
        TopicSetup.ensure(settings, Projections.ALL);
        parts.add(meters::close);
        gauges = parts.add(new ClusterGauges(settings, Projections.ALL, cluster, meters));
        brokers = parts.add(BrokerHealth.of(cluster));
        reader = parts.add(new LedgerReader(settings));
        rules = parts.add(new RulesTopic(settings));
        parts.awaiting(() -> withHanging(List.of("Kafka and the schema registry to let the services start")));
        if (roles.contains(Role.PROCESSOR)) {
            // Before anything is registered, which would give a lost id to another schema.
            reader.checkRegistry();
        }
        archive = settings.archive()
                .map(archiving -> new ArchiveServices(parts, settings, archiving, cluster))
                .orElse(null);
        upgrade.accept(rules.features());
        Upgrades.show(rules.features(), meters);
        if (roles.contains(Role.PROCESSOR)) {
            run(Role.PROCESSOR, LedgerProcessor.start(settings, rules, Plugins.discover(), meters));
        }
        share = roles.contains(Role.HISTORY) ? startHistory() : null;
        Stream.of(new JvmMemoryMetrics(), new ProcessorMetrics(), new UptimeMetrics())
                .forEach(metrics -> metrics.bindTo(meters));
        parts.awaiting(this::awaited);
    }

    /** For an instance that is the only one, and serves its own registry. */
    Backend alone(RegistryApi registry) {
        return backend(Peers.NONE, registry);
    }

    Backend amongPeers() {
        String self = settings.advertisedHost().orElseThrow();
        return backend(
                new GroupPeers(
                        parts.add(PartitionOwners.ofMatches(settings)),
                        parts.add(PartitionOwners.ofPlayers(settings)),
                        brokers,
                        self),
                null);
    }

    void awaitReady(Duration limit) {
        applications.values().forEach(application -> application.awaitReady(limit));
    }

    /** Being ready does not wait for the totals: only the questions about players do. */
    private HistoryCatalogue.Share startHistory() {
        History history = run(
                        Role.HISTORY,
                        HistoryService.start(settings, meters, archive == null ? null : archive.forHistory()))
                .history();
        WaitingMatches gaps = parts.add(WaitingMatches.follow(settings, cluster));
        TotalsService totals = watch("totals", TotalsService.start(settings, rules.features(), meters));
        if (archive != null) {
            archive.startBeside(history, totals, gaps, rules, meters);
        }
        return new HistoryCatalogue.Share(
                history,
                gaps,
                new CountedTotals(history, totals, rules.features()),
                archive == null
                        ? null
                        : parts.add(HeldMatches.follow(archive.archive().holds())));
    }

    private Backend backend(Peers peers, @Nullable RegistryApi registry) {
        Backend.Scope scope = roles.contains(Role.HTTP)
                ? Backend.Scope.ALL
                : roles.contains(Role.HISTORY) ? Backend.Scope.READS : Backend.Scope.PROBES;
        return new Backend(
                scope,
                new HistoryCatalogue(share, rules, reader, settings, archive == null ? null : archive.archive()),
                parts.add(new KafkaInput(settings, cluster, brokers, rules, reader)),
                peers,
                this::awaited,
                meters,
                registry,
                archive == null ? null : archive.backend());
    }

    private List<String> awaited() {
        return !brokers.reachable()
                ? List.of("Kafka")
                : withHanging(applications.values().stream()
                        .flatMap(application -> application.awaited().stream())
                        .toList());
    }

    /** A hanging transaction is the likely cause of a wait. By itself it stops one partition, not the instance. */
    private List<String> withHanging(List<String> awaited) {
        return awaited.isEmpty()
                ? awaited
                : Stream.concat(
                                awaited.stream(),
                                gauges.hanging().stream().map(hanging -> hanging.name() + " (the log says what to do)"))
                        .toList();
    }

    private <T extends StreamsApp> T run(Role role, T application) {
        applications.put(role, application);
        return watch(role.word(), application);
    }

    private <T extends StreamsApp> T watch(String name, T application) {
        var unused = application.failure().thenAccept(cause -> parts.fail("The " + name + " service", cause));
        return parts.add(application);
    }
}
