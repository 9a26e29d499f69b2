package effectledger.processor.rebuild;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.monitoring.HangingTransaction;
import effectledger.plumbing.monitoring.HangingTransactions;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreWriter;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.output.TopicCodecs;
import effectledger.processor.store.MatchWriter;
import effectledger.processor.store.StoreKeys;
import effectledger.projections.Projections;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.jspecify.annotations.Nullable;

/**
 * Restores the processor's store and the projections from the events, with the services stopped. It decides nothing
 * and writes no event. If it is cut short, the processor refuses to start until it has been run again.
 */
public final class Rebuild {
    /**
     * What was restored.
     *
     * @param requeued the commands that had been taken and not yet decided, such as those behind a gap
     */
    public record Result(long matches, long openMatches, long events, long requeued) {
        public String summary() {
            return "rebuilt %d %s (%d open) from %d events; %d waiting commands came back"
                    .formatted(matches, matches == 1 ? "match" : "matches", openMatches, events, requeued);
        }

        Result plus(Result other) {
            return new Result(
                    matches + other.matches,
                    openMatches + other.openMatches,
                    events + other.events,
                    requeued + other.requeued);
        }
    }

    private final Settings settings;
    private final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final RulesTopic rules;
    private final Consumer<String> awaiting;
    private final AtomicReference<@Nullable Exception> lost = new AtomicReference<>();

    private Rebuild(
            Settings settings,
            Cluster cluster,
            KafkaProducer<byte[], byte[]> producer,
            RulesTopic rules,
            Consumer<String> awaiting) {
        this.settings = settings;
        this.cluster = cluster;
        this.producer = producer;
        this.rules = rules;
        this.awaiting = awaiting;
    }

    /**
     * Rebuilds, whatever is left of the stores, their changelogs and the projections. History and the totals fill themselves
     * again when they next start.
     *
     * @throws BadSetup with nothing deleted, if an instance is running, there is no ledger, its records cannot be read
     *     or do not fold, or Kafka would not let the rebuild finish
     * @throws Unavailable if Kafka or the registry cannot be reached
     */
    public static Result run(Settings settings) {
        return run(settings, step -> {});
    }

    /** As {@link #run(Settings)}, and tells each step as it begins, in words that can follow "waiting for". */
    public static Result run(Settings settings, Consumer<String> awaiting) {
        try (Cluster cluster = new Cluster(settings);
                KafkaProducer<byte[], byte[]> producer = cluster.producer();
                RulesTopic rules = new RulesTopic(settings)) {
            return new Rebuild(settings, cluster, producer, rules, awaiting).all();
        }
    }

    private Result all() {
        awaiting.accept("Kafka to describe the ledger's topics");
        for (String source :
                List.of(settings.topics().events(), settings.topics().rules())) {
            if (cluster.describe(source).isEmpty()) {
                throw new BadSetup("There is no topic " + source + " to rebuild from. Check topic.prefix.");
            }
        }
        for (String group : settings.applicationIds()) {
            awaiting.accept("the instances of " + group + " to stop");
            cluster.awaitNoMembers(group);
        }
        awaiting.accept("Kafka to check the topics and what the rebuild may do to them");
        TopicSetup setup = new TopicSetup(settings, cluster);
        Partitions partitions = setup.ensurePublic(Projections.ALL);
        checkAllowed(setup, partitions);
        checkNothingHangs();
        awaiting.accept("the schema registry to give the ledger's schemas");
        try (LedgerReader reader = new LedgerReader(settings)) {
            reader.checkRegistry();
        }
        TopicCodecs codecs = TopicCodecs.of(settings, Retries.NONE);
        codecs.register();
        awaiting.accept("Kafka to send " + settings.topics().rejects());
        UndecidedCommands undecided = new UndecidedCommands(settings, cluster, codecs, partitions);
        rehearse(codecs, partitions, undecided);
        FeatureLevel level = level();

        awaiting.accept("Kafka to replace the changelogs");
        setup.forget(settings.historyId());
        setup.forget(settings.totalsId(), TopicSetup.byPlayer(settings));
        String changelog = Store.changelog(settings.processorId());
        setup.delete(changelog);
        setup.ensureChangelog(changelog, partitions);
        List<StoreWriter> stores = IntStream.range(0, partitions.count())
                .<StoreWriter>mapToObj(partition -> (key, value) -> send(new ProducerRecord<>(
                        changelog, partition, key.get(), value == null ? null : level.stored(value))))
                .toList();
        stores.forEach(store -> store.mark(StoreKeys.REBUILDING));
        flush();

        Result result = fold("the fold", codecs, undecided, stores, this::send);
        awaiting.accept("Kafka to take the last records");
        flush();
        stores.forEach(store -> store.delete(StoreKeys.REBUILDING));
        flush();
        return result;
    }

    /** Until it is raised, an earlier release must be able to start on what is rebuilt. */
    private FeatureLevel level() {
        return rules.features().levelNow();
    }

    private void checkAllowed(TopicSetup setup, Partitions partitions) {
        for (String group : settings.applicationIds()) {
            cluster.requireAllowed(Store.changelog(group), AclOperation.DELETE, AclOperation.WRITE);
            setup.rehearseChangelog(group, partitions);
        }
        cluster.requireAllowed(TopicSetup.byPlayer(settings), AclOperation.DELETE);
        Projections.ALL.forEach(
                projection -> cluster.requireAllowed(projection.name(settings.topics()), AclOperation.WRITE));
    }

    /** Nothing can be read past such a transaction, before the rebuild or after it. One in a changelog goes with it. */
    private void checkNothingHangs() {
        List<String> replaced = Stream.concat(
                        settings.applicationIds().stream().map(Store::changelog),
                        Stream.of(TopicSetup.byPlayer(settings)))
                .toList();
        String advice = new HangingTransactions(settings, Projections.ALL, cluster, Clock.systemUTC())
                .find().orElse(List.of()).stream()
                        .filter(hanging ->
                                !replaced.contains(hanging.partition().topic()))
                        .map(HangingTransaction::advice)
                        .collect(Collectors.joining(" "));
        if (!advice.isEmpty()) {
            throw new BadSetup(advice);
        }
    }

    /** Reads and folds everything and keeps nothing, so that what would fail does so while the stores still exist. */
    private void rehearse(TopicCodecs codecs, Partitions partitions, UndecidedCommands undecided) {
        List<StoreWriter> nowhere = Collections.nCopies(partitions.count(), (key, value) -> {});
        Result trial = fold("the trial fold", codecs, undecided, nowhere, record -> {});
        String events = settings.topics().events();
        String changelog = Store.changelog(settings.processorId());
        // A serde that frames records in another way takes them all for a stranger's.
        if (trial.events() == 0 && cluster.holdsRecords(events) && cluster.holdsRecords(changelog)) {
            throw new BadSetup(
                    "No record of %s reads as an event, so a rebuild would empty %s. Check the settings that start with \"serde.\", and %s."
                            .formatted(events, changelog, Settings.SKIP_SCHEMA_IDS));
        }
    }

    private Result fold(
            String name,
            TopicCodecs codecs,
            UndecidedCommands undecided,
            List<StoreWriter> stores,
            Consumer<ProducerRecord<byte[], byte[]>> out) {
        Result result = new Result(0, 0, 0, 0);
        for (int partition = 0; partition < stores.size(); partition++) {
            awaiting.accept("%s of %s-%d".formatted(name, codecs.events().topic(), partition));
            StoreWriter store = stores.get(partition);
            PartitionFold fold = foldOf(partition, codecs, store, out);
            result = result.plus(fold.run());
            awaiting.accept("the search of %s-%d for undecided commands"
                    .formatted(codecs.commands().topic(), partition));
            result = result.plus(new Result(0, 0, 0, undecided.into(store, partition, fold::lacks)));
        }
        return result;
    }

    private PartitionFold foldOf(
            int partition, TopicCodecs codecs, StoreWriter store, Consumer<ProducerRecord<byte[], byte[]>> out) {
        MatchWriter writer = new MatchWriter(store, settings.tombstoneAfter());
        ProjectionWriter projections = new ProjectionWriter(
                codecs, partition, writer, topic -> AlreadyPublished.in(topic, partition, cluster), out);
        return new PartitionFold(cluster, codecs, partition, projections, writer, rules);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of a failure.
    private void send(ProducerRecord<byte[], byte[]> record) {
        // Stopping at the first loss leaves each topic a prefix of what it should hold, which the next run completes.
        checkNothingLost();
        producer.send(record, (sent, failure) -> lost.compareAndSet(null, failure));
    }

    private void flush() {
        producer.flush();
        checkNothingLost();
    }

    private void checkNothingLost() {
        Exception failure = lost.get();
        if (failure != null) {
            throw new Unavailable(
                    "The rebuild could not write to Kafka, so run it again: " + failure.getMessage(), failure);
        }
    }
}
