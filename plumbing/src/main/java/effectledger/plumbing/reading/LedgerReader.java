package effectledger.plumbing.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.TimedTopic;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.codec.UnknownSchema;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.KafkaRetention;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Reject;
import effectledger.schemas.RulesChunk;
import effectledger.schemas.kafka.ActorKey;
import effectledger.schemas.kafka.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;

/**
 * Reads the public topics themselves, and no copy of them. Each call sees what was committed before it and nothing
 * uncommitted, and costs a scan of the partition. Thread-safe. Streams are lazy: close them. Reading throws
 * {@link UnknownSchema} if the registry is not the ledger's.
 */
public final class LedgerReader implements AutoCloseable {
    /** Enough to reach back past the markers at the end of a partition. */
    private static final int NEWEST_OFFSETS = 100;

    private final Cluster cluster;
    private final TopicCodec<Event> events;
    private final TopicCodec<ActorAttributes> attributes;
    private final TopicCodec<MatchStatus> matches;
    private final TopicCodec<Reject> rejects;
    private final TopicCodec<RulesChunk> rules;
    private final Duration rejectsKept;
    private final Runnable check;

    public LedgerReader(Settings settings) {
        Topics topics = settings.topics();
        events = new TopicCodec<>(settings, topics.events(), Event.class, Retries.NONE);
        attributes = new TopicCodec<>(settings, topics.attributes(), ActorAttributes.class, Retries.NONE);
        matches = new TopicCodec<>(settings, topics.matches(), MatchStatus.class, Retries.NONE);
        rejects = new TopicCodec<>(settings, topics.rejects(), Reject.class, Retries.NONE);
        rules = new TopicCodec<>(settings, topics.rules(), RulesChunk.class, Retries.NONE);
        cluster = new Cluster(settings);
        rejectsKept = KafkaRetention.of(settings).map(KafkaRetention::inputKept).orElse(Duration.ZERO);
        check = () -> {};
    }

    private LedgerReader(LedgerReader shared, Runnable check) {
        this.events = shared.events;
        this.attributes = shared.attributes;
        this.matches = shared.matches;
        this.rejects = shared.rejects;
        this.rules = shared.rules;
        this.cluster = shared.cluster;
        this.rejectsKept = shared.rejectsKept;
        this.check = check;
    }

    /** A view, not to be closed, whose scans for a match run a check at every record. It stops one by throwing. */
    public LedgerReader checking(Runnable check) {
        return new LedgerReader(this, check);
    }

    /**
     * All that lies under the match's key in {@code events}, in the topic's order, repeats and forgeries included.
     * Reading throws {@link SerializationException} at a stranger's record.
     */
    public Stream<Event> events(String match) {
        return keyedBy(match, events).map(record -> events.readOwn(record.value()));
    }

    /** By actor, the match's newest records in {@code attributes}, without those that a tombstone has cleared. */
    public Map<String, ActorAttributes> attributes(String match) {
        String prefix = new ActorKey(match, "").encode();
        Map<String, byte[]> newest = new HashMap<>();
        try (var records = partitionOf(match, attributes)) {
            records.filter(record -> record.key() != null).forEach(record -> {
                String key = new String(record.key(), UTF_8);
                if (key.startsWith(prefix)) {
                    newest.compute(key, (unused, earlier) -> record.value());
                }
            });
        }
        Map<String, ActorAttributes> byActor = new TreeMap<>();
        newest.forEach((key, value) -> byActor.put(ActorKey.parse(key).actor(), attributes.readOwn(value)));
        return byActor;
    }

    /** The match's newest record in {@code matches}. */
    public Optional<MatchStatus> status(String match) {
        try (var records = keyedBy(match, matches)) {
            return records.reduce((earlier, later) -> later)
                    .map(ConsumerRecord::value)
                    .map(matches::readOwn);
        }
    }

    /** Every reject, partition by partition. */
    public Stream<Reject> rejects() {
        return rejectsSince(Instant.EPOCH, partition -> true);
    }

    /** The rejects that were written at or after a time, partition by partition. */
    public Stream<Reject> rejectsSince(Instant since, IntPredicate partitions) {
        String topic = rejects.topic();
        Map<Integer, Long> ends = cluster.ends(topic);
        return new TimedTopic(cluster, topic)
                .startsSince(since.toEpochMilli()).entrySet().stream()
                        .filter(first -> partitions.test(first.getKey()))
                        .flatMap(first -> cluster.read(
                                topic, first.getKey(), first.getValue(), ends.getOrDefault(first.getKey(), 0L)))
                        .flatMap(record -> rejects.readIfSound(record.value()).stream());
    }

    /** The time before which rejects may have been trimmed from some of these partitions; empty if none has been. */
    public Optional<Instant> rejectsKeptSince(IntPredicate partitions) {
        List<Integer> trimmed = cluster.starts(rejects.topic()).entrySet().stream()
                .filter(start -> start.getValue() > 0 && partitions.test(start.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        if (trimmed.isEmpty()) {
            return Optional.empty();
        }
        Map<Integer, Long> firsts = new TimedTopic(cluster, rejects.topic()).firstTimestamps();
        long due = System.currentTimeMillis() - rejectsKept.toMillis();
        return trimmed.stream()
                .map(partition -> Instant.ofEpochMilli(Math.min(due, firsts.getOrDefault(partition, due))))
                .max(Comparator.naturalOrder());
    }

    /**
     * Reads both ends of each partition of the events, and all of the rules. Do so before anything is written:
     * writing registers schemas, and the ids that a wrong registry gave them would mix with the ledger's for good.
     *
     * @throws UnknownSchema if the registry is not the one that they were written with
     */
    public void checkRegistry() {
        cluster.stableEnds(events.topic()).forEach((partition, end) -> {
            decode(events, cluster.read(events.topic(), partition, 0, end).limit(1));
            // A registry that was restored from an old backup lacks only the newer ids.
            decode(events, cluster.read(events.topic(), partition, Math.max(0, end - NEWEST_OFFSETS), end));
        });
        cluster.stableEnds(rules.topic())
                .forEach((partition, end) -> decode(rules, cluster.read(rules.topic(), partition, 0, end)));
    }

    private static void decode(TopicCodec<?> codec, Stream<ConsumerRecord<byte[], byte[]>> records) {
        try (records) {
            records.forEach(record -> codec.readIfSound(record.value()));
        }
    }

    private Stream<ConsumerRecord<byte[], byte[]>> keyedBy(String match, TopicCodec<?> codec) {
        byte[] key = match.getBytes(UTF_8);
        return partitionOf(match, codec).filter(record -> Arrays.equals(key, record.key()));
    }

    private Stream<ConsumerRecord<byte[], byte[]>> partitionOf(String match, TopicCodec<?> codec) {
        return cluster.read(codec.topic(), cluster.partitions(codec.topic()).of(match))
                .peek(record -> check.run());
    }

    @Override
    public void close() {
        cluster.close();
    }
}
