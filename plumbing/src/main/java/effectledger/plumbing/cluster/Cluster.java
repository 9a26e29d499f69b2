package effectledger.plumbing.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Causes;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.StreamsGroupMemberDescription;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Utils;

/**
 * Blocking questions to the brokers. Thread-safe. A call throws {@link Unavailable} if it may succeed later, and
 * {@link BadSetup} if Kafka refuses the credentials or the request.
 */
public final class Cluster implements AutoCloseable {
    private static final int CALL_TIMEOUT_MILLIS = 30_000;
    private static final Duration MEMBERS_LEAVE_WITHIN = Duration.ofSeconds(15);

    private final Settings settings;
    private final Admin admin;

    public Cluster(Settings settings) {
        this.settings = settings;
        Map<String, Object> config = config();
        // Describing a classic group always takes a second try, and the usual pause before one is 100 ms.
        config.putIfAbsent(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG, 5);
        admin = client(() -> Admin.create(config));
    }

    public Admin admin() {
        return admin;
    }

    /** The topic, if it exists. */
    public Optional<TopicDescription> describe(String topic) {
        return awaitUnless(
                UnknownTopicOrPartitionException.class,
                admin.describeTopics(List.of(topic)).allTopicNames().thenApply(found -> found.get(topic)));
    }

    /**
     * Makes sure that the ACLs allow some operations on a topic, as far as it exists and the brokers tell.
     *
     * @throws BadSetup if they do not
     */
    public void requireAllowed(String topic, AclOperation... operations) {
        Optional<Set<AclOperation>> allowed = awaitUnless(
                        UnknownTopicOrPartitionException.class,
                        admin.describeTopics(
                                        List.of(topic), new DescribeTopicsOptions().includeAuthorizedOperations(true))
                                .allTopicNames())
                .map(found -> requireNonNull(found.get(topic)).authorizedOperations())
                // Whoever got this far may describe it, so a list without that is no list of rights.
                .filter(told -> told.contains(AclOperation.DESCRIBE));
        for (AclOperation operation : operations) {
            if (allowed.filter(told -> !told.contains(operation)).isPresent()) {
                throw new BadSetup("Kafka's ACLs do not allow %s on the topic %s. Allow it, and try again."
                        .formatted(operation, topic));
            }
        }
    }

    public Partitions partitions(String topic) {
        return describe(topic)
                .map(found -> new Partitions(found.partitions().size()))
                .orElseThrow(() -> new Unavailable("The topic " + topic + " does not exist yet."));
    }

    public Config config(String topic) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return await(
                requireNonNull(admin.describeConfigs(List.of(resource)).values().get(resource)));
    }

    /** By partition, the offset that the next record will get. Open transactions lie before it. */
    public Map<Integer, Long> ends(String topic) {
        return offsets(topic, OffsetSpec.latest());
    }

    /** For short transactions: if this process dies in one, readers wait five seconds. */
    public KafkaProducer<byte[], byte[]> producerOfTransactions(String transactionalId) {
        return producer(Map.of(
                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                transactionalId,
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                5_000));
    }

    /** By partition, how far committed records can be read now: up to the first transaction that is still open. */
    public Map<Integer, Long> stableEnds(String topic) {
        return offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    }

    /** The sum of some partitions' offsets. */
    public static long total(Map<Integer, Long> offsets) {
        return offsets.values().stream().mapToLong(Long::longValue).sum();
    }

    /** By partition, the offset that the spec asks for; -1 if there is none. */
    Map<Integer, Long> offsets(String topic, OffsetSpec spec) {
        return offsets(topic, spec, IsolationLevel.READ_UNCOMMITTED);
    }

    /** By partition, the first offset that has not been deleted. */
    public Map<Integer, Long> starts(String topic) {
        return offsets(topic, OffsetSpec.earliest());
    }

    /** Whether the topic exists, and records have been deleted from the front of a partition. */
    public boolean isTrimmed(String topic) {
        return describe(topic).isPresent() && starts(topic).values().stream().anyMatch(start -> start > 0);
    }

    private Map<Integer, Long> offsets(String topic, OffsetSpec spec, IsolationLevel isolation) {
        Map<Integer, Long> offsets = new TreeMap<>();
        list(topic, spec, isolation).forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    Map<Integer, ListOffsetsResultInfo> list(String topic, OffsetSpec spec, IsolationLevel isolation) {
        Map<TopicPartition, OffsetSpec> asked = IntStream.range(
                        0, partitions(topic).count())
                .boxed()
                .collect(Collectors.toMap(partition -> new TopicPartition(topic, partition), partition -> spec));
        Map<Integer, ListOffsetsResultInfo> found = new TreeMap<>();
        await(admin.listOffsets(asked, new ListOffsetsOptions(isolation)).all())
                .forEach((at, info) -> found.put(at.partition(), info));
        return found;
    }

    /** The offset at which the group goes on, for each partition of the topic that has one. */
    public Map<Integer, Long> committed(String group, String topic) {
        return committed(group, topic, OffsetAndMetadata::offset);
    }

    /** The same, with an offset that is read from the whole commit. */
    public Map<Integer, Long> committed(String group, String topic, ToLongFunction<OffsetAndMetadata> offset) {
        Map<Integer, Long> offsets = new TreeMap<>();
        awaitUnless(
                        GroupIdNotFoundException.class,
                        admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .orElse(Map.of())
                .forEach((at, committed) -> {
                    if (committed != null && at.topic().equals(topic)) {
                        offsets.put(at.partition(), offset.applyAsLong(committed));
                    }
                });
        return offsets;
    }

    /** The group's members; none if there is no such group. */
    public Collection<MemberDescription> members(String group) {
        return awaitUnless(
                        GroupIdNotFoundException.class,
                        admin.describeConsumerGroups(List.of(group)).all())
                .map(found -> requireNonNull(found.get(group)).members())
                .orElse(List.of());
    }

    /**
     * Waits for the members of a stopped application to leave its group, as killed ones do when their sessions run out.
     *
     * @throws BadSetup if some stay
     */
    public void awaitNoMembers(String group) {
        long start = System.nanoTime();
        for (var hosts = hostsIn(group); !hosts.isEmpty(); hosts = hostsIn(group)) {
            if (System.nanoTime() - start > MEMBERS_LEAVE_WITHIN.toNanos()) {
                throw new BadSetup(
                        "%s is still running on %s. Stop every instance first.".formatted(group, hosts.get(0)));
            }
            Utils.sleep(100);
        }
    }

    /** The first release could be run under the streams protocol, whose groups are no consumer groups. */
    private List<String> hostsIn(String group) {
        List<String> hosts =
                members(group).stream().map(MemberDescription::host).toList();
        if (!hosts.isEmpty()) {
            return hosts;
        }
        try {
            return requireNonNull(
                            await(admin.describeStreamsGroups(List.of(group)).all())
                                    .get(group))
                    .members()
                    .stream()
                    .map(StreamsGroupMemberDescription::clientHost)
                    .toList();
        } catch (Unavailable | BadSetup e) {
            if (e.getCause() instanceof GroupIdNotFoundException
                    || e.getCause() instanceof UnsupportedVersionException) {
                return List.of();
            }
            throw e;
        }
    }

    /**
     * Every record of a partition that was committed before this call, in order. Lazy: close it.
     *
     * <p>It waits for a transaction that is open now, since a commit reaches its partitions one after another.
     */
    public Stream<ConsumerRecord<byte[], byte[]>> read(String topic, int partition) {
        return read(topic, partition, 0, requireNonNull(ends(topic).get(partition)));
    }

    /** The committed records from one offset, or the oldest kept, to just before another. Lazy: close it. */
    public Stream<ConsumerRecord<byte[], byte[]>> read(String topic, int partition, long from, long end) {
        if (from >= end) {
            return Stream.empty();
        }
        KafkaConsumer<byte[], byte[]> consumer = consumer();
        return StreamSupport.stream(
                        new CommittedRange(consumer, new TopicPartition(topic, partition), from, end), false)
                .onClose(consumer::close);
    }

    /** Whether the topic exists, and has a committed record that can be read now. */
    public boolean holdsRecords(String topic) {
        return describe(topic).isPresent()
                && stableEnds(topic).entrySet().stream().anyMatch(end -> {
                    try (var records = read(topic, end.getKey(), 0, end.getValue())) {
                        return records.findAny().isPresent();
                    }
                });
    }

    /** A new producer whose acknowledged records are in order, there once, and on every replica in sync. */
    public KafkaProducer<byte[], byte[]> producer() {
        return producer(Map.of());
    }

    /** The same, with some settings of the caller's. */
    public KafkaProducer<byte[], byte[]> producer(Map<String, Object> own) {
        Map<String, Object> config = config();
        config.putAll(own);
        config.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
        config.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, CALL_TIMEOUT_MILLIS);
        config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        return client(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** A new read-committed consumer of no group. */
    public KafkaConsumer<byte[], byte[]> consumer() {
        Map<String, Object> config = config();
        // A broker answers one connection's requests in order, so a long fetch would hold up the next seek or close.
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        return client(() -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    private Map<String, Object> config() {
        Map<String, Object> config = settings.clientConfig();
        config.keySet().removeAll(Set.of("group.id", "group.instance.id", "group.protocol", "client.id"));
        config.remove(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG);
        config.putIfAbsent(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, CALL_TIMEOUT_MILLIS);
        config.putIfAbsent(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        return config;
    }

    /** Makes a Kafka client, which fails only for its settings. */
    public static <T> T client(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (KafkaException e) {
            throw new BadSetup(
                    "Among the settings that start with \"kafka.\": "
                            + Causes.root(e).getMessage(),
                    e);
        }
    }

    /** The result of a call to Kafka. */
    public static <T> T await(Future<T> result) {
        try {
            return result.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw explained(requireNonNullElse(e.getCause(), e));
        }
    }

    /** The result of a call to Kafka, or empty if it failed in the one way that the caller expects. */
    public static <T> Optional<T> awaitUnless(Class<? extends KafkaException> expected, Future<T> result) {
        try {
            return Optional.ofNullable(await(result));
        } catch (Unavailable | BadSetup e) {
            if (expected.isInstance(e.getCause())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** What a client's failure means to the ledger. */
    public static RuntimeException explained(Throwable failure) {
        if (failure instanceof AuthenticationException
                || failure instanceof AuthorizationException
                || failure instanceof InvalidConfigurationException
                || failure instanceof InvalidReplicationFactorException
                || failure instanceof InvalidRequestException
                || failure instanceof TopicDeletionDisabledException
                || failure instanceof PolicyViolationException) {
            return new BadSetup("Kafka refused the ledger: " + failure.getMessage(), failure);
        }
        return new Unavailable("Kafka is not available: " + failure.getMessage(), failure);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
