package effectledger.projections.history;

import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.streams.PartitionOwners;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.plumbing.streams.StreamsSettings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.RunningVersions;
import effectledger.projections.Projections;
import effectledger.schemas.Event;
import effectledger.schemas.MatchResult;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The history application. It has its own threads, group and store, so a slow query cannot hold up a game. */
public final class HistoryService extends StreamsApp {
    private static final Logger LOG = LoggerFactory.getLogger(HistoryService.class);
    private static final long CATCH_UP_POLL_MILLIS = 100;

    private final History history;

    private HistoryService(
            Topology topology,
            Map<String, Object> config,
            MeterRegistry meters,
            Retries retries,
            History history,
            Runnable afterStop) {
        super("history", topology, config, meters, retries, afterStop);
        this.history = history;
        history.completeWhen(held -> ready()
                && streams().metadataForLocalThreads().stream()
                        .flatMap(thread -> thread.activeTasks().stream())
                        .allMatch(task -> held.contains(task.taskId().partition())));
    }

    /**
     * Checks the topics and starts it, without waiting until it is ready. If its changelog is gone, it reads all events again.
     *
     * @throws BadSetup if a setting or topic must change
     * @throws Unavailable if Kafka cannot be reached
     */
    public static HistoryService start(Settings settings, MeterRegistry meters) {
        return start(settings, meters, null);
    }

    /** The same, following an archive's manifest if there is one. */
    public static HistoryService start(Settings settings, MeterRegistry meters, @Nullable MatchArchive archive) {
        String id = settings.historyId();
        String events = settings.topics().events();
        Cluster cluster = new Cluster(settings);
        RulesTopic rules = new RulesTopic(settings);
        Runnable release = () -> {
            rules.close();
            cluster.close();
        };
        try {
            TopicSetup setup = new TopicSetup(settings, cluster);
            Partitions partitions = setup.ensurePublic(Projections.ALL);
            if (!cluster.committed(id, events).isEmpty()
                    && cluster.describe(Store.changelog(id)).isEmpty()) {
                setup.forget(id);
            }
            Map<String, Object> config =
                    StreamsSettings.of(settings, id, setup.ensureChangelog(Store.changelog(id), partitions));
            settings.advertisedHost().ifPresent(host -> PartitionOwners.advertise(host, config));
            RunningVersions.mark(config, rules.features().levelNow());

            Retries retries = new Retries();
            History history =
                    new History(partitions, new TopicCodec<>(settings, events, Event.class, Retries.NONE), archive);
            TopicCodec<Event> codec = new TopicCodec<>(settings, events, Event.class, retries);
            String results = settings.topics().results();
            ResultsTopic resultsTopic = new ResultsTopic(
                    new TopicCodec<>(settings, results, MatchResult.class, retries),
                    setup.idOf(results).toString(),
                    cluster);
            Map<Integer, Long> ends = cluster.ends(events);
            // After a rebuild from the archive alone, only `matches` shows that there have been any.
            Map<Integer, Long> statuses = cluster.ends(settings.topics().matches());
            IntPredicate isNew =
                    partition -> ends.getOrDefault(partition, 0L) + statuses.getOrDefault(partition, 0L) == 0;
            long tailBytes = settings.matchMemoryBytes() / 4;
            Topology topology = topology(
                    events,
                    () -> new HistoryWriter(
                            codec, cluster, tailBytes, history, resultsTopic, rules, retries, archive, isNew),
                    results);
            HistoryService service = new HistoryService(topology, config, meters, retries, history, release);
            service.catchUp(settings, ends, retries);
            return service;
        } catch (RuntimeException e) {
            release.run();
            throw e;
        }
    }

    /** Whether it is running, and has filed all the events that there were when it started, and lacks no archived match. */
    @Override
    public boolean ready() {
        return super.ready() && history.isCaughtUp() && !history.awaitsArchive();
    }

    @Override
    protected String whatIsLeft() {
        return history.awaitsArchive() ? "read the archive (archive.url)" : super.whatIsLeft();
    }

    private void catchUp(Settings settings, Map<Integer, Long> ends, Retries retries) {
        Runnable waiting = () -> {
            try (Cluster cluster = new Cluster(settings)) {
                GroupPosition position = new GroupPosition(
                        cluster, settings.historyId(), settings.topics().events());
                while (!history.isCaughtUp() && retries.pause(CATCH_UP_POLL_MILLIS)) {
                    try {
                        if (super.ready() && position.hasPassed(ends)) {
                            history.markCaughtUp();
                        }
                    } catch (Unavailable | BadSetup e) {
                        LOG.warn("Cannot tell yet whether history has caught up: {}", e.getMessage());
                    }
                }
            }
        };
        Background.start(settings.historyId() + "-catch-up", waiting);
    }

    public History history() {
        return history;
    }

    private static Topology topology(
            String events, ProcessorSupplier<byte[], byte[], byte[], byte[]> writer, String results) {
        Topology topology = new Topology()
                .addSource(StreamsSettings.ANY_TIMESTAMP, "events", events)
                .addProcessor("file", writer, "events")
                .addSink("results", results, "file");
        Store.attach(topology, "file");
        return topology;
    }
}
