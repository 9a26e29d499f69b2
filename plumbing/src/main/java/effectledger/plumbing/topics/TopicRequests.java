package effectledger.plumbing.topics;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.AuthorizationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works out a request for a new topic that the cluster will grant, and creates nothing. Managed clusters keep some
 * settings to themselves, and each words its refusal in its own way, so settings are tried rather than messages read.
 */
final class TopicRequests {
    private static final Logger LOG = LoggerFactory.getLogger(TopicRequests.class);

    private final Cluster cluster;
    private final int replicas;
    private final Duration tombstonesKept;

    TopicRequests(Cluster cluster, int replicas, Duration tombstonesKept) {
        this.cluster = cluster;
        this.replicas = replicas;
        this.tombstonesKept = tombstonesKept;
    }

    /**
     * A request with all of the kind's settings that the cluster allows.
     *
     * @throws BadSetup if it allows no such topic, or only one that could lose records
     * @throws Unavailable with Kafka's {@code TopicExistsException} for its cause, if the topic exists
     */
    NewTopic grantable(String name, TopicKind kind, int partitions) {
        Map<String, String> settings = kind.settingsForNew(replicas);
        Config outcome;
        try {
            outcome = tryOut(name, partitions, settings);
        } catch (BadSetup refused) {
            if (refused.getCause() instanceof AuthorizationException) {
                throw refused;
            }
            settings = allowedAmong(settings, name, kind, partitions);
            outcome = tryOut(name, partitions, settings);
        }
        List<String> changes = kind.changesNeeded(outcome, replicas, tombstonesKept);
        if (!changes.isEmpty()) {
            throw new BadSetup("The topic %s could lose records, since Kafka will not create it with %s."
                            .formatted(name, String.join(",", changes))
                    + " Allow that, or make it the brokers' default.");
        }
        return request(name, partitions, settings);
    }

    private Map<String, String> allowedAmong(Map<String, String> wanted, String name, TopicKind kind, int partitions) {
        Map<String, String> allowed = new TreeMap<>(kind.essentials());
        tryOut(name, partitions, allowed);
        wanted.forEach((setting, value) -> {
            if (allowed.putIfAbsent(setting, value) == null) {
                try {
                    tryOut(name, partitions, allowed);
                } catch (BadSetup refused) {
                    LOG.info("Leaving {} of {} to the cluster. {}", setting, name, refused.getMessage());
                    allowed.remove(setting);
                }
            }
        });
        return allowed;
    }

    /** The settings that such a topic would have, the cluster's defaults included. */
    private Config tryOut(String name, int partitions, Map<String, String> settings) {
        var result = cluster.admin()
                .createTopics(
                        List.of(request(name, partitions, settings)), new CreateTopicsOptions().validateOnly(true));
        Cluster.await(result.all());
        // Not every broker tells. The topic is checked again once it exists.
        return Cluster.await(result.config(name)
                .toCompletionStage()
                .toCompletableFuture()
                .exceptionally(untold -> new Config(List.of())));
    }

    private NewTopic request(String name, int partitions, Map<String, String> settings) {
        return new NewTopic(name, partitions, (short) replicas).configs(Map.copyOf(settings));
    }
}
