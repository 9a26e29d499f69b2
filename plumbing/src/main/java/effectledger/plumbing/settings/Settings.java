package effectledger.plumbing.settings;

import effectledger.plumbing.failures.BadSetup;
import effectledger.schemas.Event;
import effectledger.schemas.kafka.AvroSerde;
import effectledger.schemas.kafka.RegistrySettings;
import effectledger.schemas.kafka.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.Serde;

/**
 * The settings of the Streams applications. {@code kafka.<name>} is passed to every Kafka client and
 * {@code serde.<name>} to the serde, each without its prefix. Immutable; no value appears in {@code toString}.
 */
public final class Settings {
    /** Lists the schema ids of records that something else wrote to the ledger's own topics. */
    public static final String SKIP_SCHEMA_IDS = "skip.schema.ids";

    public static final String TOMBSTONE_AFTER = "tombstone.after";

    /** The settings that are passed to neither Kafka nor the serde. */
    public static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "topic.prefix",
                            "topic.partitions",
                            "topic.replication",
                            SKIP_SCHEMA_IDS,
                            "registry.lag",
                            "state.dir",
                            "advertised.host",
                            "standby.replicas",
                            "threads",
                            "commit.interval",
                            "attributes.interval",
                            "abandon.after",
                            TOMBSTONE_AFTER,
                            "plugin.timeout",
                            "memory.matches.mb",
                            "memory.rocksdb.mb"),
                    ArchiveSettings.KEYS.stream())
            .toList();

    private static final String KAFKA = "kafka.";
    private static final String SERDE = "serde.";
    private static final Pattern HOST_AND_PORT = Pattern.compile("[\\w.:\\[\\]-]+:\\d{1,5}");

    private final SettingValues values;
    private final Topics topics;

    private Settings(SettingValues values) {
        this.values = values;
        try {
            topics = new Topics(values.text("topic.prefix").orElse(Topics.DEFAULT.prefix()));
        } catch (IllegalArgumentException e) {
            throw new BadSetup("topic.prefix: " + e.getMessage(), e);
        }
    }

    /**
     * Checks the settings, without reaching for Kafka or the registry.
     *
     * @throws BadSetup for a key that is unknown or missing, or a value that is not of its kind
     */
    public static Settings of(Map<String, String> all) {
        for (String key : new TreeSet<>(all.keySet())) {
            if (!KEYS.contains(key) && !key.startsWith(KAFKA) && !key.startsWith(SERDE)) {
                throw new BadSetup(
                        "\"%s\" is not a setting. Kafka's start with \"%s\" and the serde's with \"%s\"; the others are %s."
                                .formatted(key, KAFKA, SERDE, String.join(", ", KEYS)));
            }
        }
        Settings settings = new Settings(new SettingValues(Map.copyOf(all)));
        settings.check();
        return settings;
    }

    /** Reads every setting once, so that a bad one is refused now rather than when it is first needed. */
    private void check() {
        values.required(KAFKA + "bootstrap.servers", "the brokers, as host:port");
        if (values.text(KAFKA + "application.id").isPresent()) {
            throw new BadSetup("kafka.application.id would name three applications. Set topic.prefix instead.");
        }
        refuseStreamsProtocol();
        skippedSchemaIds();
        registryLag();
        partitions();
        replication();
        advertisedHost();
        standbyReplicas();
        threads();
        commitInterval();
        attributesInterval();
        abandonAfter();
        tombstoneAfter();
        pluginTimeout();
        matchMemoryBytes();
        rocksDbMemoryBytes();
        archive();
        serde(Event.class).close();
    }

    /** Routing, and a rebuild's check for running instances, read a group's members as the classic protocol has them. */
    private void refuseStreamsProtocol() {
        new TreeMap<>(clientConfig()).forEach((name, value) -> {
            if (("." + name).endsWith(".group.protocol")
                    && value.toString().strip().equalsIgnoreCase("streams")) {
                throw new BadSetup(KAFKA + name + " is streams, and the ledger's instances find each other only under"
                        + " the classic protocol. Leave the setting out.");
            }
        });
    }

    public Topics topics() {
        return topics;
    }

    /** The processor's application id, which is also its consumer group. */
    public String processorId() {
        return topics.prefix() + "processor";
    }

    /** History's application id, which is also its consumer group. */
    public String historyId() {
        return topics.prefix() + "history";
    }

    /** The id of the application that sums results by player, which is also its consumer group. */
    public String totalsId() {
        return topics.prefix() + "totals";
    }

    /** Those of all three applications. */
    public List<String> applicationIds() {
        return List.of(processorId(), historyId(), totalsId());
    }

    /** A fresh copy of what is passed through to Kafka. */
    public Map<String, Object> clientConfig() {
        return values.under(KAFKA);
    }

    /** A new value serde for one generated class. */
    public <T extends SpecificRecord> Serde<T> serde(Class<T> type) {
        Map<String, Object> config = values.under(SERDE);
        values.text(AvroSerde.SERDE_CLASS).ifPresent(name -> config.put(AvroSerde.SERDE_CLASS, name));
        return serde(type, config);
    }

    /** The ledger's own serde, whichever is set. */
    public <T extends SpecificRecord> Serde<T> ownSerde(Class<T> type) {
        return serde(type, values.under(SERDE));
    }

    private static <T extends SpecificRecord> Serde<T> serde(Class<T> type, Map<String, Object> config) {
        try {
            return AvroSerde.of(type, config);
        } catch (KafkaException e) {
            throw new BadSetup("Among the settings that start with \"" + SERDE + "\": " + e.getMessage(), e);
        }
    }

    /** How many partitions a new ledger gets. An existing one keeps its own. */
    public int partitions() {
        return values.number("topic.partitions", 1).orElse(4);
    }

    /** How many replicas a new topic gets; if empty, one for each broker up to three. */
    public Optional<Integer> replication() {
        return values.number("topic.replication", 1);
    }

    /** The ids under which a record that cannot be read is a stranger's, and no sign of a wrong registry. */
    public Set<String> skippedSchemaIds() {
        return values.schemaIds(SKIP_SCHEMA_IDS);
    }

    /** How long the registry may take to learn a schema that another has given an id. One in this process takes no time. */
    public Duration registryLag() {
        boolean inProcess = values.text(SERDE + RegistrySettings.URL).orElse("").startsWith("inprocess:");
        return values.duration("registry.lag").orElse(inProcess ? Duration.ZERO : Duration.ofSeconds(10));
    }

    public Path stateFolder() {
        return Path.of(values.required("state.dir", "a folder for the stores"));
    }

    /** Where other instances reach this one, as {@code host:port}. */
    public Optional<String> advertisedHost() {
        return values.matching("advertised.host", HOST_AND_PORT, "host:port").map(Matcher::group);
    }

    public int standbyReplicas() {
        return values.number("standby.replicas", 0).orElse(0);
    }

    /** How many threads the processor and history each have; by default one for each core, as far as there are partitions. */
    public int threads() {
        return values.number("threads", 1).orElse(Math.min(Runtime.getRuntime().availableProcessors(), partitions()));
    }

    public Duration commitInterval() {
        return values.duration("commit.interval").orElse(Duration.ofMillis(100));
    }

    /** How long {@code attributes} may hold an actor's changes back, to merge them. Zero publishes with each commit. */
    public Duration attributesInterval() {
        return values.duration("attributes.interval").orElse(Duration.ZERO);
    }

    /** The silence after which a match is ended for its game; empty if never. */
    public Optional<Duration> abandonAfter() {
        return values.text("abandon.after").equals(Optional.of("never"))
                ? Optional.empty()
                : Optional.of(values.duration("abandon.after").orElse(Duration.ofHours(1)));
    }

    /** How long {@code attributes} keeps a despawned actor, or those of an ended match. */
    public Duration tombstoneAfter() {
        return values.duration(TOMBSTONE_AFTER).orElse(Duration.ofHours(1));
    }

    /** How long one call of a plug-in may take before it is given up. */
    public Duration pluginTimeout() {
        Duration timeout = values.duration("plugin.timeout").orElse(Duration.ofSeconds(5));
        if (timeout.isZero()) {
            throw new BadSetup("The setting plugin.timeout must be above zero, such as 5s.");
        }
        return timeout;
    }

    /** Empty unless {@code archive.url} is set. */
    public Optional<ArchiveSettings> archive() {
        return ArchiveSettings.of(values);
    }

    /** The least time for which a compacted topic must keep a tombstone: a day, or {@code retain.tombstones} if that is less. */
    public Duration tombstonesKept() {
        return archive()
                .map(ArchiveSettings::retainTombstones)
                .filter(kept -> kept.compareTo(ArchiveSettings.USUAL_TOMBSTONES) < 0)
                .orElse(ArchiveSettings.USUAL_TOMBSTONES);
    }

    /** The heap that the processor's open matches may take between commits. History's get a quarter as much. */
    public long matchMemoryBytes() {
        return (long) values.number("memory.matches.mb", 0).orElse(256) << 20;
    }

    /** The memory outside the heap that all stores share. */
    public long rocksDbMemoryBytes() {
        return (long) values.number("memory.rocksdb.mb", 8).orElse(128) << 20;
    }
}
