package effectledger.plumbing.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.engine.Rulebook;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.CommittedRange;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesIndex.Publication;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.plumbing.upgrade.NotUpgraded;
import effectledger.schemas.Rules;
import effectledger.schemas.RulesChunk;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Publishes and finds versions of the rules. What any instance has published before a call, the call finds: a name is
 * resolved, and a hash given up, only after reading to the topic's end. Thread-safe. Calls may throw {@link Unavailable}.
 */
public final class RulesTopic implements AutoCloseable {
    private static final int VERSIONS_KEPT = 8;

    private final Cluster cluster;
    private final TopicCodec<RulesChunk> codec;
    private final TopicPartition partition;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final FeatureSwitch features;
    private final RulesIndex index = new RulesIndex();
    private final Cache<String, PublishedRules> loaded = Caffeine.newBuilder()
            .maximumSize(VERSIONS_KEPT)
            .executor(Runnable::run)
            .build();
    private long indexedTo;

    public RulesTopic(Settings settings) {
        codec = new TopicCodec<>(settings, settings.topics().rules(), RulesChunk.class, Retries.NONE);
        partition = new TopicPartition(codec.topic(), 0);
        cluster = new Cluster(settings);
        consumer = cluster.consumer();
        features = new FeatureSwitch(settings, cluster);
    }

    /** The ledger's feature level, which this topic also holds. */
    public FeatureSwitch features() {
        return features;
    }

    /**
     * Stores rules that have been checked, and makes them the newest of their name. If they already are, it does nothing.
     *
     * @return their SHA-256 in hex, once Kafka has all of them
     * @throws NotUpgraded if they use what the ledger has not turned on
     */
    public String publish(Rules rules) {
        features.turnOnIfNew();
        features.admit(List.of(rules), refused -> "The rules " + refused.getName());
        String hash = Rulebook.hashOf(rules);
        if (resolve(rules.getName()).filter(hash::equals).flatMap(this::load).isPresent()) {
            return hash;
        }
        try (KafkaProducer<byte[], byte[]> producer = cluster.producer()) {
            for (RulesChunk chunk : RulesChunks.split(hash, rules)) {
                Cluster.await(producer.send(
                        new ProducerRecord<>(codec.topic(), 0, hash.getBytes(UTF_8), codec.write(chunk))));
            }
        }
        return hash;
    }

    /** The version with this SHA-256, or else the newest with this name, in any letter case. */
    public Optional<PublishedRules> find(String nameOrHash) {
        return resolve(nameOrHash).flatMap(this::load);
    }

    /** As {@link #find}, and also the empty rules of a recorded match, which are never published. */
    public Optional<Rules> pinned(String nameOrHash) {
        return Rulebook.isEmpty(nameOrHash)
                ? Optional.of(Rulebook.EMPTY.model())
                : find(nameOrHash).map(PublishedRules::rules);
    }

    /** The hash of the version that {@link #find} would give. */
    public Optional<String> resolve(String nameOrHash) {
        return resolve(nameOrHash, this::end);
    }

    /** The same, for a caller that has {@linkplain #askForEnd asked ahead}. It finds all that was published before then. */
    public Optional<String> resolve(String nameOrHash, LongSupplier end) {
        return known(nameOrHash).or(() -> resolveAfter(end.getAsLong(), nameOrHash));
    }

    /** Asks Kafka where the topic ends, and does not wait for the answer. */
    public Future<Long> askForEnd() {
        return cluster.admin()
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .thenApply(ListOffsetsResultInfo::offset);
    }

    /** Every whole publication, oldest first. */
    public List<RulesPublication> publications() {
        long end = end();
        synchronized (this) {
            catchUp(end);
            return index.inOrder();
        }
    }

    /** Never call it with the lock held: every start would wait for the broker's answer. */
    private long end() {
        return requireNonNull(cluster.ends(codec.topic()).get(0));
    }

    private synchronized Optional<String> known(String hash) {
        return index.of(hash).stream().map(Publication::hash).findFirst();
    }

    private synchronized Optional<String> resolveAfter(long end, String nameOrHash) {
        catchUp(end);
        return known(nameOrHash).or(() -> index.newestNamed(nameOrHash));
    }

    private void catchUp(long end) {
        if (end <= indexedTo) {
            return;
        }
        read(indexedTo, end).forEach(record -> {
            codec.readIfSound(record.value()).ifPresent(chunk -> index.add(chunk, record.offset(), record.timestamp()));
            indexedTo = record.offset() + 1;
        });
        indexedTo = end;
    }

    private synchronized Optional<PublishedRules> load(String hash) {
        return Optional.ofNullable(loaded.get(hash, unused -> index.of(hash).stream()
                .flatMap(publication -> RulesChunks.join(chunksOf(publication)).stream())
                .findFirst()
                .map(rules -> new PublishedRules(hash, rules))
                .orElse(null)));
    }

    private List<RulesChunk> chunksOf(Publication publication) {
        return read(publication.firstOffset(), publication.lastOffset() + 1)
                .flatMap(record -> codec.readIfSound(record.value()).stream())
                .filter(chunk -> chunk.getPublication().equals(publication.id()))
                .toList();
    }

    private Stream<ConsumerRecord<byte[], byte[]>> read(long from, long end) {
        return StreamSupport.stream(new CommittedRange(consumer, partition, from, end), false);
    }

    @Override
    public void close() {
        features.close();
        // First, so that a call which waits for an absent broker ends and lets go of the lock.
        cluster.close();
        consumer.wakeup();
        synchronized (this) {
            consumer.close();
        }
    }
}
