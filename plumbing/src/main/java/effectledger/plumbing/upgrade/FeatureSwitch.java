package effectledger.plumbing.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.RulesChunk;
import effectledger.schemas.binary.BinaryRecord;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The ledger's feature level, which only rises. It is the highest that a record's key names in the {@code rules} topic,
 * which is kept for ever, backed up, and left alone by a rebuild. Once it is this version's own, no call here asks Kafka
 * anything. Thread-safe. Calls may throw {@link Unavailable}.
 */
public final class FeatureSwitch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FeatureSwitch.class);
    private static final String NAME = "feature-level";
    private static final Pattern KEY = Pattern.compile(NAME + ":(\\d{1,9})");
    private static final long FOLLOW_MILLIS = 1_000;

    private final Settings settings;
    private final Cluster cluster;
    private final String topic;
    private final Retries following = new Retries();
    private volatile @Nullable FeatureLevel level;
    private long readTo;

    /** It asks Kafka nothing until it is used. The caller closes the cluster. */
    public FeatureSwitch(Settings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
        topic = settings.topics().rules();
    }

    /** The level as it was about a second ago. Only the first call waits for Kafka. */
    public FeatureLevel level() {
        FeatureLevel known = level;
        return known != null ? known : levelNow();
    }

    /**
     * The level, with all that was turned on before this call.
     *
     * @throws BadSetup if it is a later version's
     */
    public FeatureLevel levelNow() {
        FeatureLevel known = level;
        return known != null && known.isLatest() ? known : catchUp();
    }

    /**
     * Checks records before they are written, so that the sender hears at once and no earlier version meets them.
     *
     * @param name says which record, for the message
     * @throws NotUpgraded if one of them needs a higher level
     */
    public <T extends BinaryRecord> void admit(Iterable<T> records, Function<T, String> name) {
        if (level().isLatest()) {
            return;
        }
        FeatureLevel asked = null;
        for (T record : records) {
            if (!level().allows(record)) {
                asked = asked == null ? levelNow() : asked;
                asked.dropUnasked(record);
                asked.objection(record).ifPresent(objection -> {
                    throw new NotUpgraded(name.apply(record) + ": " + objection + ".");
                });
            }
        }
    }

    /** The running instances of an earlier version. One with the {@code http} role alone is in no group, and is not seen. */
    public List<String> olderInstances() {
        return RunningVersions.older(settings, cluster);
    }

    /** Turns everything on for a ledger that has never had rules, and so no match, unless an earlier version runs it. */
    public void turnOnIfNew() {
        if (level == null || !level().isLatest()) {
            if (end() == 0 && olderInstances().isEmpty()) {
                append();
            }
            catchUp();
        }
    }

    /** Turns everything on, for good. The caller knows that no earlier version is running. */
    public void turnOn() {
        if (end() == 0 || !levelNow().isLatest()) {
            append();
            catchUp();
        }
    }

    /** To a reader of rules it is the first half of a publication, and so is passed over like any that never ends. */
    private void append() {
        String number = Integer.toString(FeatureLevel.LATEST.number());
        String key = NAME + ":" + number;
        TopicCodec<RulesChunk> codec = new TopicCodec<>(settings, topic, RulesChunk.class, Retries.NONE);
        codec.register();
        byte[] value = codec.write(new RulesChunk(key, NAME, number, key, 0, 2, ByteBuffer.allocate(0)));
        try (KafkaProducer<byte[], byte[]> producer = cluster.producer()) {
            Cluster.await(producer.send(new ProducerRecord<>(topic, 0, key.getBytes(UTF_8), value)));
        }
    }

    private synchronized FeatureLevel catchUp() {
        FeatureLevel before = level;
        long end = end();
        int number = before == null ? 1 : before.number();
        try (var records = cluster.read(topic, 0, readTo, end)) {
            number = records.mapToInt(FeatureSwitch::levelNamedBy).reduce(number, Math::max);
        }
        if (number > FeatureLevel.LATEST.number()) {
            throw new BadSetup("The ledger is at feature level %d, and this version goes up to %d. Run a later version."
                    .formatted(number, FeatureLevel.LATEST.number()));
        }
        readTo = Math.max(readTo, end);
        if (before != null && before.number() == number) {
            return before;
        }
        FeatureLevel now = FeatureLevel.of(number);
        level = now;
        if (before != null) {
            LOG.info("The ledger has gone to feature level {}", number);
        } else if (!now.isLatest()) {
            follow();
        }
        return now;
    }

    private long end() {
        return requireNonNull(cluster.ends(topic).get(0));
    }

    private static int levelNamedBy(ConsumerRecord<byte[], byte[]> record) {
        Matcher key = KEY.matcher(record.key() == null ? "" : new String(record.key(), UTF_8));
        return key.matches() ? Integer.parseInt(key.group(1)) : 1;
    }

    private void follow() {
        Runnable watching = () -> {
            while (!level().isLatest() && following.pause(FOLLOW_MILLIS)) {
                try {
                    catchUp();
                } catch (RuntimeException e) {
                    LOG.info("Cannot read the feature level for now: {}", e.getMessage());
                }
            }
        };
        Background.start(topic + "-" + NAME, watching);
    }

    @Override
    public void close() {
        following.stop();
    }
}
