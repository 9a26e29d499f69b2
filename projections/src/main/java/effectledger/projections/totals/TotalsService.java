package effectledger.projections.totals;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.streams.PartitionOwners;
import effectledger.plumbing.streams.StreamsApp;
import effectledger.plumbing.streams.StreamsSettings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.plumbing.upgrade.RunningVersions;
import effectledger.schemas.PlayerAggregate;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;

/**
 * The application that sums results by player, exactly once, and the questions to its share of the players. It has a
 * group of its own, which no instance of release 0.1.0 joins. Thread-safe.
 */
public final class TotalsService extends StreamsApp {
    private static final String MOVING = "The players' totals are being moved or restored.";
    private static final long POLL_MILLIS = 20;
    /** So that a player with many results in one commit is stored and published once. */
    private static final long CACHE_BYTES = 16 << 20;

    private final Settings settings;
    private final Cluster cluster;
    private final Partitions partitions;

    private TotalsService(
            Settings settings,
            Cluster cluster,
            Partitions partitions,
            Topology topology,
            Map<String, Object> config,
            MeterRegistry meters,
            Retries retries) {
        super("totals", topology, config, meters, retries, cluster::close);
        this.settings = settings;
        this.cluster = cluster;
        this.partitions = partitions;
    }

    /**
     * Checks its own topics and starts it, without waiting until it is ready. The public topics must exist.
     *
     * @throws BadSetup if a setting or topic must change
     * @throws Unavailable if Kafka cannot be reached
     */
    public static TotalsService start(Settings settings, FeatureSwitch features, MeterRegistry meters) {
        String id = settings.totalsId();
        Cluster cluster = new Cluster(settings);
        try {
            TopicSetup setup = new TopicSetup(settings, cluster);
            if (settings.archive().isPresent() && !features.levelNow().isFirst()) {
                refuseToCountAgain(settings, cluster);
            } else if (hasLostAPart(settings, cluster)) {
                setup.forget(id, TopicSetup.byPlayer(settings));
            }
            Partitions partitions = cluster.partitions(settings.topics().results());
            setup.ensureRepartition(TopicSetup.byPlayer(settings), partitions);
            Map<String, Object> config =
                    StreamsSettings.of(settings, id, setup.ensureChangelog(Store.changelog(id), partitions));
            config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, 1);
            config.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, CACHE_BYTES);
            settings.advertisedHost().ifPresent(host -> PartitionOwners.advertise(host, config));
            RunningVersions.mark(config, features.level());
            Retries retries = new Retries();
            Topology topology = TotalsTopology.of(settings, features::level, retries);
            return new TotalsService(settings, cluster, partitions, topology, config, meters, retries);
        } catch (RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /**
     * Offsets without their store would skip results, and a store without its offsets would count them twice. Kafka
     * expires the offsets of a group that has been stopped for long, and deletes them with their topic.
     */
    static boolean hasLostAPart(Settings settings, Cluster cluster) {
        List<String> own = List.of(Store.changelog(settings.totalsId()), TopicSetup.byPlayer(settings));
        if (hasOffsets(settings, cluster)) {
            return own.stream().anyMatch(topic -> cluster.describe(topic).isEmpty());
        }
        // Asked again afterwards, because another instance may have made its first commit meanwhile.
        return own.stream().anyMatch(cluster::holdsRecords) && !hasOffsets(settings, cluster);
    }

    static boolean hasOffsets(Settings settings, Cluster cluster) {
        return !cluster.committed(settings.totalsId(), settings.topics().results())
                .isEmpty();
    }

    /** With an archive, {@code results} may lack what was trimmed and still name a player who was erased. */
    private static void refuseToCountAgain(Settings settings, Cluster cluster) {
        boolean lostAll = !hasOffsets(settings, cluster)
                && (cluster.isTrimmed(settings.topics().results())
                        || cluster.holdsRecords(settings.topics().players()))
                && !hasOffsets(settings, cluster);
        if (lostAll || hasLostAPart(settings, cluster)) {
            throw new BadSetup(
                    ("%s has lost its offsets or its store, and %s alone cannot give the players' totals back."
                                    + " Stop every instance and run `ledger rebuild`, which sums them from the archive.")
                            .formatted(settings.totalsId(), settings.topics().results()));
        }
    }

    /** Waits until it runs and every result committed so far is counted, on all instances. Says whether that came in time. */
    public boolean awaitCounted(Duration limit) {
        long start = System.nanoTime();
        for (String topic : List.of(settings.topics().results(), TopicSetup.byPlayer(settings))) {
            Map<Integer, Long> ends = cluster.ends(topic);
            GroupPosition position = new GroupPosition(cluster, settings.totalsId(), topic);
            while (!ready() || !position.hasPassed(ends)) {
                if (System.nanoTime() - start > limit.toNanos()) {
                    return false;
                }
                Utils.sleep(POLL_MILLIS);
            }
        }
        return true;
    }

    /** Whether a player's totals belong here. It throws {@link Unavailable} while partitions are moved or restored. */
    public boolean holds(String player) {
        return heldPartitions().contains(partitions.of(player));
    }

    /** Empty if no match of theirs is counted. It throws {@link Unavailable} unless it {@link #holds} the player. */
    public Optional<PlayerAggregate> of(String player) {
        return reading(() -> Optional.ofNullable(store(partitions.of(player)).get(player)));
    }

    /** All that it holds, in no order. Lazy; reading throws {@link Unavailable} if a partition is moved meanwhile. */
    public Stream<PlayerAggregate> all() {
        return heldPartitions().stream().flatMap(partition -> {
            KeyValueIterator<String, PlayerAggregate> each =
                    reading(() -> store(partition).all());
            return Stream.generate(() -> reading(
                            () -> each.hasNext() ? Optional.of(each.next().value) : Optional.<PlayerAggregate>empty()))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .onClose(each::close);
        });
    }

    private List<Integer> heldPartitions() {
        if (!ready()) {
            throw new Unavailable(MOVING);
        }
        String byPlayer = TopicSetup.byPlayer(settings);
        return streams().metadataForLocalThreads().stream()
                .flatMap(thread -> thread.activeTasks().stream())
                .flatMap(task -> task.topicPartitions().stream())
                .filter(held -> held.topic().equals(byPlayer))
                .map(TopicPartition::partition)
                .toList();
    }

    private ReadOnlyKeyValueStore<String, PlayerAggregate> store(int partition) {
        return streams()
                .store(StoreQueryParameters.fromNameAndType(
                                TopicSetup.STORE, QueryableStoreTypes.<String, PlayerAggregate>keyValueStore())
                        .withPartition(partition));
    }

    private static <T> T reading(Supplier<T> read) {
        try {
            return read.get();
        } catch (InvalidStateStoreException e) {
            throw new Unavailable(MOVING, e);
        }
    }
}
