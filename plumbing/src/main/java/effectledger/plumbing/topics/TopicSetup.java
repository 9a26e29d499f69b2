package effectledger.plumbing.topics;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.kafka.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the ledger's topics, and refuses existing ones that would lose or split a match. */
public final class TopicSetup {
    /** The name of each application's one store. */
    public static final String STORE = "store";

    /** The name of the one grouping, which the totals make. */
    public static final String BY_PLAYER = "by-player";

    private static final Logger LOG = LoggerFactory.getLogger(TopicSetup.class);
    private static final int MOST_REPLICAS = 3;
    private static final long PAUSE_MILLIS = 20;
    private static final Duration APPEARS_WITHIN = Duration.ofSeconds(60);

    private final Settings settings;
    private final Cluster cluster;

    public TopicSetup(Settings settings, Cluster cluster) {
        this.settings = settings;
        this.cluster = cluster;
    }

    /**
     * Creates the public topics that are missing and checks them all. Instances may do so at the same time.
     *
     * @return how many partitions the matches are spread over
     * @throws BadSetup naming each topic that is unsafe, and what to change
     */
    public static int ensure(Settings settings, List<? extends DerivedTopic> derived) {
        try (Cluster cluster = new Cluster(settings)) {
            return new TopicSetup(settings, cluster).ensurePublic(derived).count();
        }
    }

    /** Puts back each setting that {@link #ensure} would refuse a topic for. It is for a cluster that the ledger owns. */
    public static void mend(Settings settings, List<? extends DerivedTopic> derived) {
        try (Cluster cluster = new Cluster(settings)) {
            TopicSetup setup = new TopicSetup(settings, cluster);
            setup.mend(settings.topics().rules(), TopicKind.FOR_EVER);
            LedgerTopic.all(settings, derived).forEach(topic -> setup.mend(topic.name(), topic.kind()));
        }
    }

    /**
     * Has commands and rules synced to disk before they are acknowledged, for a broker with no replica to rely on. The
     * other topics derive from these, and would cost a dozen syncs for each commit.
     */
    public static void syncInputs(Settings settings) {
        try (Cluster cluster = new Cluster(settings)) {
            for (String topic :
                    List.of(settings.topics().commands(), settings.topics().rules())) {
                new TopicSetup(settings, cluster).set(topic, Map.of("flush.messages", "1"));
            }
        }
    }

    /** As {@link #ensure}. */
    public Partitions ensurePublic(List<? extends DerivedTopic> derived) {
        Topics topics = settings.topics();
        refuseLostLedger();
        int count = cluster.describe(topics.events())
                .or(() -> cluster.describe(topics.commands()))
                .map(found -> found.partitions().size())
                .orElse(settings.partitions());
        ensureAll(publicTopics(derived, count));
        return new Partitions(count);
    }

    /** Creates or checks a store's changelog, and gives its id, which is new each time that it is created. */
    public Uuid ensureChangelog(String topic, Partitions partitions) {
        ensureAll(List.of(new Wanted(topic, TopicKind.COMPACTED, partitions.count())));
        return idOf(topic);
    }

    /** Creates or checks a topic that Streams repartitions through. Streams itself deletes what it has read of it. */
    public void ensureRepartition(String topic, Partitions partitions) {
        ensureAll(List.of(new Wanted(topic, TopicKind.FOR_EVER, partitions.count())));
    }

    /** The id of a topic that exists, which is new each time that it is created. */
    public Uuid idOf(String topic) {
        return onceKnown(() -> described(topic)).topicId();
    }

    /** Deletes a stopped application's offsets, its changelog and its other topics, so that it starts from nothing. */
    public void forget(String applicationId, String... otherTopics) {
        // The group goes first: offsets that outlived the store would leave a hole in it.
        cluster.awaitNoMembers(applicationId);
        Cluster.awaitUnless(
                GroupIdNotFoundException.class,
                cluster.admin().deleteConsumerGroups(List.of(applicationId)).all());
        List.of(otherTopics).forEach(this::delete);
        delete(changelogOf(applicationId));
    }

    /**
     * Makes sure that Kafka would create an application's changelog anew, and changes nothing.
     *
     * @throws BadSetup if it would not
     */
    public void rehearseChangelog(String applicationId, Partitions partitions) {
        TopicRequests asking = requests();
        // Of a name that is taken, Kafka checks the ACLs and no more. Policies and replication need a free one.
        for (String id : List.of(applicationId, applicationId + "-trial")) {
            try {
                grantable(asking, new Wanted(changelogOf(id), TopicKind.COMPACTED, partitions.count()));
            } catch (BadSetup e) {
                if (!id.equals(applicationId) && e.getCause() instanceof AuthorizationException) {
                    // ACLs that name each topic allow no other, and the real name has passed them.
                    return;
                }
                throw new BadSetup(
                        "%s could not be created again, so nothing was deleted. %s"
                                .formatted(changelogOf(applicationId), e.getMessage()),
                        e);
            }
        }
    }

    /** Deletes a topic if it exists, and returns once it is gone. */
    public void delete(String topic) {
        Cluster.awaitUnless(
                UnknownTopicOrPartitionException.class,
                cluster.admin().deleteTopics(List.of(topic)).all());
        onceKnown(() -> {
            if (cluster.describe(topic).isPresent()) {
                throw new Unavailable("Kafka has not finished deleting " + topic + ".");
            }
            return topic;
        });
    }

    /** The name that Streams gives the topic on which results go to their players' partitions. */
    public static String byPlayer(Settings settings) {
        return settings.totalsId() + "-" + BY_PLAYER + "-repartition";
    }

    /** The name that Streams gives the changelog of an application's store. */
    public static String changelogOf(String applicationId) {
        return applicationId + "-" + STORE + "-changelog";
    }

    private List<Wanted> publicTopics(List<? extends DerivedTopic> derived, int count) {
        List<Wanted> wanted = new ArrayList<>();
        LedgerTopic.publicOnes(settings, derived)
                .forEach(topic -> wanted.add(new Wanted(topic.name(), topic.kind(), count)));
        wanted.add(1, new Wanted(settings.topics().rules(), TopicKind.FOR_EVER, 1));
        return wanted;
    }

    private void mend(String topic, TopicKind kind) {
        cluster.describe(topic).ifPresent(found -> {
            int replicas = found.partitions().get(0).replicas().size();
            List<String> needed = kind.changesNeeded(cluster.config(topic), replicas, settings.tombstonesKept());
            if (!needed.isEmpty()) {
                LOG.warn("The topic {} could lose records without {}. Putting that right.", topic, needed);
                Map<String, String> asNew = kind.settingsForNew(replicas);
                asNew.keySet().removeIf(name -> needed.stream().noneMatch(change -> change.startsWith(name + "=")));
                set(topic, asNew);
            }
        });
    }

    /** Returns once the broker has the new values. */
    private void set(String topic, Map<String, String> values) {
        List<AlterConfigOp> changes = values.entrySet().stream()
                .map(value ->
                        new AlterConfigOp(new ConfigEntry(value.getKey(), value.getValue()), AlterConfigOp.OpType.SET))
                .toList();
        Cluster.await(cluster.admin()
                .incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, topic), changes))
                .all());
        onceKnown(() -> {
            Config actual = cluster.config(topic);
            if (!values.entrySet().stream().allMatch(value -> value.getValue()
                    .equals(actual.get(value.getKey()).value()))) {
                throw new Unavailable("Kafka has not finished changing the settings of " + topic + ".");
            }
            return topic;
        });
    }

    /** Created anew, they would let open matches go on with no beginning. */
    private void refuseLostLedger() {
        String changelog = changelogOf(settings.processorId());
        if (cluster.describe(changelog).isEmpty()) {
            return;
        }
        for (String topic :
                List.of(settings.topics().events(), settings.topics().rules())) {
            if (cluster.describe(topic).isEmpty()) {
                throw new BadSetup("The topic " + topic + " is gone, while " + changelog
                        + " is not. Restore it from a backup, or use another topic.prefix, for a new ledger"
                        + " or for a rebuild from this one's archive.");
            }
        }
    }

    private void ensureAll(List<Wanted> wanted) {
        Set<String> existing = Cluster.await(cluster.admin().listTopics().names());
        // Existing topics go first, so that a refused start creates nothing.
        check(wanted.stream().filter(topic -> existing.contains(topic.name())).toList());
        List<Wanted> missing = wanted.stream()
                .filter(topic -> !existing.contains(topic.name()))
                .toList();
        if (!missing.isEmpty()) {
            create(missing);
            check(missing);
        }
    }

    private void create(List<Wanted> missing) {
        TopicRequests asking = requests();
        List<NewTopic> requests = missing.stream()
                .flatMap(topic -> grantable(asking, topic).stream())
                .toList();
        for (KafkaFuture<Void> created :
                cluster.admin().createTopics(requests).values().values()) {
            Cluster.awaitUnless(TopicExistsException.class, created);
        }
    }

    /** Empty if the topic exists, as when another instance has just created it. */
    private static Optional<NewTopic> grantable(TopicRequests asking, Wanted topic) {
        try {
            return Optional.of(asking.grantable(topic.name(), topic.kind(), topic.partitions()));
        } catch (Unavailable e) {
            if (e.getCause() instanceof TopicExistsException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** A broker that is down for now must not leave a new topic with fewer replicas than the events have. */
    private TopicRequests requests() {
        int replicas = settings.replication().orElseGet(() -> {
            int brokers =
                    Cluster.await(cluster.admin().describeCluster().nodes()).size();
            int ofEvents = cluster.describe(settings.topics().events())
                    .map(events -> events.partitions().get(0).replicas().size())
                    .orElse(1);
            return Math.max(ofEvents, Math.min(MOST_REPLICAS, brokers));
        });
        return new TopicRequests(cluster, replicas, settings.tombstonesKept());
    }

    private void check(List<Wanted> topics) {
        List<String> problems = topics.stream()
                .flatMap(topic -> onceKnown(() -> problemsOf(topic)).stream())
                .toList();
        if (!problems.isEmpty()) {
            throw new BadSetup(String.join(" ", problems));
        }
    }

    private List<String> problemsOf(Wanted topic) {
        var partitions = described(topic.name()).partitions();
        List<String> problems = new ArrayList<>();
        if (partitions.size() != topic.partitions()) {
            problems.add(
                    "The topic %s has %d partitions and needs %d, or what belongs together would be split. Create it anew with %d, or start a new ledger under another topic.prefix."
                            .formatted(topic.name(), partitions.size(), topic.partitions(), topic.partitions()));
        }
        List<String> changes = topic.kind()
                .changesNeeded(
                        cluster.config(topic.name()),
                        partitions.get(0).replicas().size(),
                        settings.tombstonesKept());
        if (!changes.isEmpty()) {
            problems.add("The topic %s could lose records. Set %s on it."
                    .formatted(topic.name(), String.join(",", changes)));
        }
        return problems;
    }

    private TopicDescription described(String topic) {
        return cluster.describe(topic)
                .orElseThrow(() -> new Unavailable("Kafka has not finished creating " + topic + "."));
    }

    /** Brokers learn of a new or deleted topic a moment after the controller has answered. */
    private static <T> T onceKnown(Supplier<T> question) {
        long start = System.nanoTime();
        while (true) {
            try {
                return question.get();
            } catch (Unavailable e) {
                if (System.nanoTime() - start > APPEARS_WITHIN.toNanos()) {
                    throw e;
                }
                Utils.sleep(PAUSE_MILLIS);
            }
        }
    }

    private record Wanted(String name, TopicKind kind, int partitions) {}
}
