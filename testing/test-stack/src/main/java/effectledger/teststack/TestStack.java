package effectledger.teststack;

import effectledger.schemas.kafka.AvroSerde;
import effectledger.schemas.kafka.RegistrySettings;
import effectledger.schemas.kafka.Topics;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * One broker and one registry for all the tests of a JVM. Tests keep apart by taking {@link #freshTopics()}.
 *
 * <p>Both run in process, unless the system property {@code effectledger.stack} is {@code docker}: then they are Kafka's
 * and Confluent Schema Registry's own images.
 */
public final class TestStack {
    private static @Nullable TestStack shared;

    private final String bootstrapServers;
    private final String registryUrl;
    private final AtomicInteger prefixes = new AtomicInteger();

    TestStack(String bootstrapServers, String registryUrl) {
        this.bootstrapServers = bootstrapServers;
        this.registryUrl = registryUrl;
    }

    /** Starts the stack on first use. It goes, with its data, when the JVM does. */
    public static synchronized TestStack shared() {
        if (shared == null) {
            String kind = System.getProperty("effectledger.stack", "embedded");
            shared = switch (kind) {
                case "embedded" -> InProcessStack.start();
                case "docker" -> ContainerStack.start();
                default ->
                    throw new IllegalArgumentException("effectledger.stack is " + kind + ", not embedded or docker.");
            };
        }
        return shared;
    }

    public String bootstrapServers() {
        return bootstrapServers;
    }

    /** An HTTP address, so other processes can use it too. */
    public String registryUrl() {
        return registryUrl;
    }

    /** {@code bootstrap.servers} and {@code schema.registry.url}. */
    public Map<String, Object> settings() {
        return Map.of(
                CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers, RegistrySettings.URL, registryUrl);
    }

    /** The same two as a ledger's settings, with a topic prefix that no other test has. The map may be added to. */
    public Map<String, String> freshLedger() {
        return new HashMap<>(Map.of(
                "kafka.bootstrap.servers",
                bootstrapServers,
                "registry.lag",
                "1ms",
                "serde.schema.registry.url",
                registryUrl,
                "topic.prefix",
                freshTopics().prefix(),
                "topic.partitions",
                "2"));
    }

    /** What {@code ledger serve} needs in its environment to run here, on two partitions and any free port. */
    public Map<String, String> environment(String prefix, Path stateDir) {
        return new HashMap<>(Map.of(
                "LEDGER_KAFKA_BOOTSTRAP_SERVERS",
                bootstrapServers,
                "LEDGER_SERDE_SCHEMA_REGISTRY_URL",
                registryUrl,
                "LEDGER_TOPIC_PREFIX",
                prefix,
                "LEDGER_TOPIC_PARTITIONS",
                "2",
                "LEDGER_STATE_DIR",
                stateDir.toString(),
                "LEDGER_HTTP_PORT",
                "0"));
    }

    /** Names that no other test has. The topics are not created. */
    public Topics freshTopics() {
        return new Topics("test" + prefixes.incrementAndGet() + ".");
    }

    /** Creates topics with the broker's default settings. */
    public void createTopics(int partitions, String... names) {
        try (Admin admin = Admin.create(settings())) {
            admin.createTopics(Arrays.stream(names)
                            .map(name -> new NewTopic(name, partitions, (short) 1))
                            .toList())
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }

    public <T extends SpecificRecord> Serde<T> serde(Class<T> type) {
        return AvroSerde.of(type, settings());
    }
}
