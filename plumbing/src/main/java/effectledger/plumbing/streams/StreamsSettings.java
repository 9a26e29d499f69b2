package effectledger.plumbing.streams;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.TimestampExtractor;

/** The Streams settings of one application: the ledger's choices, under whatever is passed through to Kafka. */
public final class StreamsSettings {
    /** Leaves a record's timestamp to its processor. The default would stop the partition at a negative one. */
    public static final TimestampExtractor ANY_TIMESTAMP = (record, partitionTime) -> Math.max(0, record.timestamp());

    private static final int TRANSACTION_TIMEOUT_MILLIS = 20_000;
    private static final int SESSION_TIMEOUT_MILLIS = 10_000;
    private static final String GLOBAL_HANDLER = "processing.exception.handler.global.enabled";

    private StreamsSettings() {}

    /**
     * The settings for an application whose changelog has the given id.
     *
     * <p>Its local state lies in a folder named for that id. After a rebuild the id is new, so no instance can take
     * an old store for the start of the new changelog. Folders of earlier ids are deleted.
     */
    public static Map<String, Object> of(Settings settings, String applicationId, Uuid changelog) {
        Map<String, Object> config = tuning(settings);
        config.put(StreamsConfig.APPLICATION_ID_CONFIG, applicationId);
        config.put(
                StreamsConfig.STATE_DIR_CONFIG,
                freshFolder(settings.stateFolder().resolve(applicationId), changelog));
        config.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, settings.standbyReplicas());
        config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, settings.threads());
        config.put(StreamsConfig.DEFAULT_KEY_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
        config.put(StreamsConfig.DEFAULT_VALUE_SERDE_CLASS_CONFIG, Serdes.ByteArraySerde.class);
        config.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SharedRocksDbMemory.class);
        config.put(SharedRocksDbMemory.BYTES, settings.rocksDbMemoryBytes());
        settings.archive()
                .flatMap(ArchiveSettings::retainKafka)
                .ifPresent(kept -> config.put(SharedRocksDbMemory.OLDEST_FILE_SECONDS, Math.max(1, kept.toSeconds())));
        // A store that was away for longer than its changelog keeps tombstones would miss deletions, and reopen
        // matches.
        config.put(
                StreamsConfig.STATE_CLEANUP_DIR_MAX_AGE_MS_CONFIG,
                settings.tombstonesKept().toMillis() / 2);
        config.putAll(settings.clientConfig());
        config.put(StreamsConfig.consumerPrefix(ConsumerConfig.ISOLATION_LEVEL_CONFIG), "read_committed");
        // Trimming takes the markers after a committed offset too, which leaves that offset before the topic's start.
        config.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "earliest");
        return config;
    }

    /** The guarantee, and what speed and recovery time depend on. A benchmark's other side can start from these. */
    public static Map<String, Object> tuning(Settings settings) {
        long commitMillis = settings.commitInterval().toMillis();
        Map<String, Object> config = new HashMap<>();
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, commitMillis);
        // A commit that falls due during a poll waits for it.
        config.put(StreamsConfig.POLL_MS_CONFIG, Math.max(5, Math.min(100, commitMillis / 4)));
        config.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 0);
        // A task has one input, so there is no other to wait for; and Streams would format a line about it for each
        // record.
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        config.put(StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        // There is no global store. Without these, Streams and each consumer's assignor still warn about one.
        config.put(GLOBAL_HANDLER, true);
        config.put(StreamsConfig.mainConsumerPrefix(GLOBAL_HANDLER), true);
        config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_TIMEOUT_MILLIS);
        config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT_MILLIS);
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
        // The first write of a transaction is often told to try again; the usual 100 ms would all be latency.
        config.put(StreamsConfig.producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 5);
        return config;
    }

    /** How long the broker lets a transaction stay open under these settings. */
    public static Duration transactionTimeout(Map<String, Object> config) {
        String name = ProducerConfig.TRANSACTION_TIMEOUT_CONFIG;
        Object millis = config.getOrDefault(StreamsConfig.producerPrefix(name), config.get(name));
        return Duration.ofMillis(Cluster.client(() -> (Integer) ConfigDef.parseType(name, millis, ConfigDef.Type.INT)));
    }

    private static String freshFolder(Path parent, Uuid changelog) {
        Path folder = parent.resolve(changelog.toString());
        try (Stream<Path> siblings = Files.list(Files.createDirectories(parent))) {
            for (Path stale : siblings.filter(path -> !path.equals(folder)).toList()) {
                Utils.delete(stale.toFile());
            }
        } catch (IOException e) {
            throw new BadSetup(
                    "state.dir: cannot use " + parent + " (" + e + "). Set it to a folder that can be written.", e);
        }
        return folder.toString();
    }
}
