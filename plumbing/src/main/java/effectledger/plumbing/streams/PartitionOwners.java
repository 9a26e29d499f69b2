package effectledger.plumbing.streams;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * Which instance holds a match's history, or a player's totals. It asks the consumer group, where each member's client
 * id carries its {@code advertised.host}, so it also works on an instance that runs neither. Thread-safe.
 */
public final class PartitionOwners implements AutoCloseable {
    private static final String CLIENT = "history@";
    private static final Pattern MEMBER = Pattern.compile(CLIENT + "([^@]+)@.*");
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final String group;
    private final String topic;
    private final Cluster cluster;
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private volatile @Nullable Snapshot last;

    private PartitionOwners(Settings settings, String group, String topic) {
        this.group = group;
        this.topic = topic;
        cluster = new Cluster(settings);
    }

    public static PartitionOwners ofMatches(Settings settings) {
        return new PartitionOwners(
                settings, settings.historyId(), settings.topics().events());
    }

    public static PartitionOwners ofPlayers(Settings settings) {
        return new PartitionOwners(settings, settings.totalsId(), TopicSetup.byPlayer(settings));
    }

    /** Makes an application with these settings show its address to its group. */
    public static void advertise(String host, Map<String, Object> config) {
        config.put(StreamsConfig.APPLICATION_SERVER_CONFIG, host);
        config.put(StreamsConfig.CLIENT_ID_CONFIG, CLIENT + host + "@" + UUID.randomUUID());
        // The group keeps a static member's first client id, so a member with a new address must be a new member.
        config.computeIfPresent(
                ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, (name, id) -> id + "-" + Integer.toHexString(host.hashCode()));
    }

    /**
     * The owner, as {@code host:port}. It may still be restoring, or have lost the key a moment ago.
     *
     * @throws Unavailable while there is none
     */
    public String of(String key) {
        Snapshot snapshot = snapshot();
        return snapshot.owner(snapshot.partitions().of(key));
    }

    /**
     * The instances that between them hold every key.
     *
     * @throws Unavailable while any partition has no owner
     */
    public Set<String> all() {
        Snapshot snapshot = snapshot();
        return IntStream.range(0, snapshot.partitions().count())
                .mapToObj(snapshot::owner)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** One that is half spent is renewed in the background, so that a steady run of requests never waits for Kafka. */
    private Snapshot snapshot() {
        Snapshot known = last;
        long ageNanos = known == null ? FRESH_NANOS : System.nanoTime() - known.takenAtNanos();
        if (known == null || !known.complete() || ageNanos >= FRESH_NANOS) {
            return ask();
        }
        if (ageNanos > FRESH_NANOS / 2 && refreshing.compareAndSet(false, true)) {
            // If it fails, the snapshot runs out, and the next request asks for itself and hears why.
            var unused = CompletableFuture.runAsync(this::ask).whenComplete((done, failure) -> refreshing.set(false));
        }
        return known;
    }

    private Snapshot ask() {
        Map<Integer, String> hosts = new HashMap<>();
        for (MemberDescription member : cluster.members(group)) {
            Matcher client = MEMBER.matcher(member.clientId());
            if (client.matches()) {
                member.assignment().topicPartitions().stream()
                        .filter(held -> held.topic().equals(topic))
                        .forEach(held -> hosts.put(held.partition(), client.group(1)));
            }
        }
        Snapshot fresh = new Snapshot(group, cluster.partitions(topic), hosts, System.nanoTime());
        last = fresh;
        return fresh;
    }

    @Override
    public void close() {
        cluster.close();
    }

    private record Snapshot(String group, Partitions partitions, Map<Integer, String> hosts, long takenAtNanos) {
        boolean complete() {
            return hosts.size() == partitions.count();
        }

        String owner(int partition) {
            return Optional.ofNullable(hosts.get(partition))
                    .orElseThrow(() -> new Unavailable("No instance with an advertised.host holds partition "
                            + partition + " of " + group + " yet."));
        }
    }
}
