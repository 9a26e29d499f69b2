package effectledger.projections.history;

import effectledger.projections.kafka.BadSetup;
import effectledger.projections.kafka.Cluster;
import effectledger.projections.kafka.Partitions;
import effectledger.projections.kafka.Patience;
import effectledger.projections.kafka.Settings;
import effectledger.projections.kafka.TopicSetup;
import effectledger.projections.kafka.Unavailable;
import effectledger.projections.kafka.Wire;
import effectledger.projections.streams.AppConfig;
import effectledger.projections.streams.Progress;
import effectledger.projections.streams.Service;
import effectledger.projections.streams.Store;
import effectledger.schemas.Event;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.Topology;

/** The history application. It has its own threads, group and store, so a slow query cannot hold up a game. */
public final class HistoryService extends Service {
    private final History history;

    private HistoryService(KafkaStreams streams, Patience patience, History history) {
        super(streams, patience, () -> {});
        this.history = history;
        history.completeWhen(held -> ready()
                && streams.metadataForLocalThreads().stream()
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
        String id = settings.historyId();
        String events = settings.topics().events();
        try (Cluster cluster = new Cluster(settings)) {
            TopicSetup setup = new TopicSetup(settings, cluster);
            Partitions partitions = setup.ensurePublic();
            if (!cluster.committed(id, events).isEmpty()
                    && cluster.describe(Store.changelog(id)).isEmpty()) {
                forget(settings, cluster);
            }
            Map<String, Object> config =
                    AppConfig.of(settings, id, setup.ensureChangelog(Store.changelog(id), partitions));
            settings.advertisedHost().ifPresent(host -> Owners.advertise(host, config));

            Patience patience = new Patience();
            History history = new History(partitions, new Wire<>(settings, events, Event.class, Patience.NONE));
            Topology topology = topology(new Wire<>(settings, events, Event.class, patience), history);
            return new HistoryService(
                    Progress.measured(topology, config, "history", events, meters), patience, history);
        }
    }

    /** Deletes all that a stopped history holds in Kafka, so that it fills itself from the events at its next start. */
    public static void forget(Settings settings, Cluster cluster) {
        // The group goes first: offsets that outlived the store would leave a hole in it.
        cluster.awaitNoMembers(settings.historyId());
        Cluster.awaitUnless(
                GroupIdNotFoundException.class,
                cluster.admin()
                        .deleteConsumerGroups(List.of(settings.historyId()))
                        .all());
        new TopicSetup(settings, cluster).delete(Store.changelog(settings.historyId()));
    }

    public History history() {
        return history;
    }

    private static Topology topology(Wire<Event> wire, History history) {
        Topology topology = new Topology()
                .addSource(AppConfig.ANY_TIMESTAMP, "events", wire.topic())
                .addProcessor("file", () -> new HistoryWriter(wire, history), "events");
        Store.attach(topology, "file");
        return topology;
    }
}
