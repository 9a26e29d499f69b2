package effectledger.plumbing.monitoring;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Causes;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.DerivedTopic;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.schemas.kafka.Topics;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds hanging transactions in the ledger's topics and its groups' offsets, by holding what the partitions have open
 * against what the coordinators have. Ask it again and again, from one thread.
 */
public final class HangingTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(HangingTransactions.class);
    private static final String OFFSETS = "__consumer_offsets";

    /** The brokers' default for the longest timeout that a producer may ask for. */
    private static final Duration LONGEST_TRANSACTION = Duration.ofMinutes(15);

    private static final Duration ENDS_AFTER_TIMEOUT_WITHIN = Duration.ofMinutes(1);
    private static final Set<TransactionState> ENDED =
            Set.of(TransactionState.EMPTY, TransactionState.COMPLETE_COMMIT, TransactionState.COMPLETE_ABORT);

    private final Cluster cluster;
    private final Clock clock;
    private final List<String> groups;
    private final List<String> logs = new ArrayList<>();

    /** A rebuild writes these whole, where it only adds to the end of a log. */
    private final List<String> tables = new ArrayList<>();

    /** A refused call is not made again, since the brokers log each. */
    private boolean offsetsRefused;

    private boolean refused;

    public HangingTransactions(Settings settings, List<? extends DerivedTopic> derived, Cluster cluster, Clock clock) {
        this.cluster = cluster;
        this.clock = clock;
        Topics topics = settings.topics();
        groups = settings.applicationIds();
        logs.addAll(List.of(
                topics.commands(),
                topics.rules(),
                topics.events(),
                topics.rejects(),
                topics.results(),
                TopicSetup.byPlayer(settings)));
        tables.add(topics.players());
        derived.forEach(topic -> (topic.kind().isTable() ? tables : logs).add(topic.name(topics)));
        groups.forEach(group -> tables.add(TopicSetup.changelogOf(group)));
    }

    /**
     * Those that hang now; empty if the cluster does not allow the questions.
     *
     * @throws Unavailable if Kafka is away
     */
    public Optional<List<HangingTransaction>> find() {
        if (refused) {
            return Optional.empty();
        }
        try {
            List<HangingTransaction> suspects = new ArrayList<>(openInTopics());
            suspects.addAll(openInOffsets());
            return Optional.of(suspects.isEmpty() ? List.of() : hangingAmong(suspects));
        } catch (BadSetup | Unavailable e) {
            refused = isRefusal(e, "the ledger's topics");
            if (refused) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private List<HangingTransaction> hangingAmong(List<HangingTransaction> suspects) {
        Map<Long, TransactionDescription> coordinated = coordinated(
                suspects.stream().map(HangingTransaction::producerId).toList());
        List<HangingTransaction> forsaken = suspects.stream()
                .filter(open -> Optional.ofNullable(coordinated.get(open.producerId()))
                        .map(known -> hasForsaken(known, open.partition()))
                        // The coordinator has forgotten it, or the ACLs hide a stranger's that is well.
                        .orElseGet(() -> isPast(open.since().plus(LONGEST_TRANSACTION))))
                .toList();
        // A coordinator lets go of a partition only after its marker is written, so one that just ended is closed now.
        return openIn(forsaken.stream().map(HangingTransaction::partition).collect(Collectors.toSet())).stream()
                .filter(forsaken::contains)
                .toList();
    }

    private boolean hasForsaken(TransactionDescription known, TopicPartition partition) {
        return ENDED.contains(known.state())
                || !known.topicPartitions().contains(partition)
                || known.transactionStartTimeMs().stream()
                        .anyMatch(start -> isPast(Instant.ofEpochMilli(start + known.transactionTimeoutMs())
                                .plus(ENDS_AFTER_TIMEOUT_WITHIN)));
    }

    private boolean isPast(Instant time) {
        return time.isBefore(clock.instant());
    }

    private Map<Long, TransactionDescription> coordinated(List<Long> producers) {
        List<String> ids = Cluster.await(cluster.admin()
                        .listTransactions(new ListTransactionsOptions().filterProducerIds(producers))
                        .all())
                .stream()
                .map(TransactionListing::transactionalId)
                .distinct()
                .toList();
        return Cluster.await(cluster.admin().describeTransactions(ids).all()).values().stream()
                .collect(Collectors.toMap(TransactionDescription::producerId, known -> known));
    }

    private List<HangingTransaction> openInTopics() {
        Set<TopicPartition> partitions = new HashSet<>();
        Stream.concat(logs.stream(), tables.stream()).forEach(topic -> IntStream.range(0, partitionCount(topic))
                .forEach(partition -> partitions.add(new TopicPartition(topic, partition))));
        return openIn(partitions);
    }

    /** Few clusters let an application read this topic, so the rest is still worth knowing without it. */
    private List<HangingTransaction> openInOffsets() {
        try {
            int count = offsetsRefused ? 0 : partitionCount(OFFSETS);
            return count == 0
                    ? List.of()
                    : openIn(groups.stream()
                            .map(group -> new TopicPartition(OFFSETS, Utils.abs(group.hashCode()) % count))
                            .collect(Collectors.toSet()));
        } catch (BadSetup | Unavailable e) {
            offsetsRefused = isRefusal(e, OFFSETS);
            if (offsetsRefused) {
                return List.of();
            }
            throw e;
        }
    }

    private int partitionCount(String topic) {
        return cluster.describe(topic).map(found -> found.partitions().size()).orElse(0);
    }

    /** Every transaction that is open, as it would be named if it hung. */
    private List<HangingTransaction> openIn(Collection<TopicPartition> partitions) {
        List<HangingTransaction> open = new ArrayList<>();
        if (!partitions.isEmpty()) {
            Cluster.await(cluster.admin().describeProducers(partitions).all())
                    .forEach((partition, state) -> state.activeProducers()
                            .forEach(producer -> producer.currentTransactionStartOffset()
                                    .ifPresent(first -> open.add(new HangingTransaction(
                                            partition,
                                            producer.producerId(),
                                            first,
                                            Instant.ofEpochMilli(producer.lastTimestamp()),
                                            !logs.contains(partition.topic()))))));
        }
        return open;
    }

    private static boolean isRefusal(RuntimeException failure, String where) {
        boolean refusal = Causes.of(failure)
                .anyMatch(cause ->
                        cause instanceof AuthorizationException || cause instanceof UnsupportedVersionException);
        if (refusal) {
            LOG.info("Not looking for hanging transactions in {}, since Kafka does not allow it.", where);
        }
        return refusal;
    }
}
