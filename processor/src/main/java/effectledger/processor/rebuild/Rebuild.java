package effectledger.processor.rebuild;

import effectledger.engine.Rulebook;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.cluster.TimedTopic;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.monitoring.HangingTransaction;
import effectledger.plumbing.monitoring.HangingTransactions;
import effectledger.plumbing.reading.LedgerArchive;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreWriter;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.processor.output.TopicCodecs;
import effectledger.processor.store.StoreKeys;
import effectledger.projections.Projections;
import effectledger.projections.totals.TotalsRebuild;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Rules;
import java.time.Clock;
import java.util.Collections;
import java.util.Comparator;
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
 * Restores the processor's store and the projections from the archive and the events, with the services stopped. It
 * decides nothing and writes no event. If it is cut short, the processor refuses to start until it has been run again.
 */
public final class Rebuild {
    /**
     * What to rebuild with.
     *
     * @param archive null if the ledger has none
     * @param takeOver whether to accept an archive that was written under another {@code events} topic than the one that
     *     now holds events
     * @param skipDamaged whether to go on without the archived matches that cannot be read
     */
    public record Options(@Nullable LedgerArchive archive, boolean takeOver, boolean skipDamaged) {
        public static final Options KAFKA_ALONE = new Options(null, false, false);
    }

    /**
     * How much was restored.
     *
     * @param requeued the commands that had been taken and not yet decided, such as those behind a gap
     */
    public record Counts(long matches, long openMatches, long events, long requeued) {
        static final Counts NONE = new Counts(0, 0, 0, 0);

        public String summary() {
            return "rebuilt %d %s (%d open) from %d events; %d waiting commands came back"
                    .formatted(matches, matches == 1 ? "match" : "matches", openMatches, events, requeued);
        }

        Counts plus(Counts other) {
            return new Counts(
                    matches + other.matches,
                    openMatches + other.openMatches,
                    events + other.events,
                    requeued + other.requeued);
        }
    }

    /**
     * What came of it.
     *
     * @param fromArchiveAlone whether Kafka had no events, so that whatever had not been archived is lost without trace
     * @param cutShort the matches that were open when their cluster was lost, and are sealed where the archive ends
     * @param damaged the archived matches that could not be read, and are only sealed
     * @param uncounted how many deleted matches the players' totals no longer count
     */
    public record Result(
            Counts counts,
            boolean fromArchiveAlone,
            List<ArchivedMatch> cutShort,
            List<String> damaged,
            long uncounted) {}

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
        return run(settings, Options.KAFKA_ALONE, step -> {});
    }

    /** As {@link #run(Settings)}, and tells each step as it begins, in words that can follow "waiting for". */
    public static Result run(Settings settings, Options options, Consumer<String> awaiting) {
        try (Cluster cluster = new Cluster(settings);
                KafkaProducer<byte[], byte[]> producer = cluster.producer();
                RulesTopic rules = new RulesTopic(settings)) {
            return new Rebuild(settings, cluster, producer, rules, awaiting).all(options);
        }
    }

    private Result all(Options options) {
        awaiting.accept("Kafka to describe the ledger's topics");
        Sources sources = Sources.of(settings, cluster, options.archive(), options.takeOver());
        for (String group : settings.applicationIds()) {
            awaiting.accept("the instances of " + group + " to stop");
            cluster.awaitNoMembers(group);
        }
        awaiting.accept("Kafka to check the topics and what the rebuild may do to them");
        TopicSetup setup = new TopicSetup(settings, cluster);
        Partitions partitions = setup.ensurePublic(Projections.ALL);
        checkAllowed(setup, partitions, sources);
        boolean changelogHangs = checkNothingHangs();
        awaiting.accept("the schema registry to give the ledger's schemas");
        try (LedgerReader reader = new LedgerReader(settings)) {
            reader.checkRegistry();
        }
        TopicCodecs codecs = TopicCodecs.of(settings, Retries.NONE);
        codecs.register();
        LedgerArchive archive = sources.archive();
        if (archive != null && sources.takesOver()) {
            restoreRules(archive, sources);
        }
        FeatureLevel level = level();
        ArchivedFold archived =
                archive == null || level.isFirst() ? null : new ArchivedFold(archive, rules, options.skipDamaged());
        TotalsRebuild totals = archived == null ? null : new TotalsRebuild(settings, cluster, partitions, level);
        long deleted = sources.deletedResults();
        // Only totals still knows what a deleted match added to it.
        boolean keepTotals =
                totals != null && deleted > 0 && !sources.takesOver() && !changelogHangs && totals.isWhole();
        awaiting.accept("Kafka to send " + settings.topics().rejects());
        UndecidedCommands undecided = new UndecidedCommands(settings, cluster, codecs, partitions);
        var inputs = new LedgerFold.Inputs(
                settings, cluster, codecs, rules, sources, undecided, archived, keepTotals ? null : totals);
        rehearse(inputs, partitions);

        awaiting.accept("Kafka to replace the changelogs");
        setup.forget(settings.historyId());
        if (!keepTotals) {
            setup.forget(settings.totalsId(), TopicSetup.byPlayer(settings));
        }
        List<StoreWriter> stores = newStores(setup, partitions, level);
        if (totals != null) {
            setup.ensureRepartition(TopicSetup.byPlayer(settings), partitions);
            setup.ensureChangelog(Store.changelog(settings.totalsId()), partitions);
        }
        LedgerFold fold = new LedgerFold(inputs, stores, this::send);
        Counts counts = fold.run("the fold", awaiting);
        if (totals != null && keepTotals) {
            totals.publishPlayers(this::send);
        }
        awaiting.accept("Kafka to take the last records");
        flush();
        if (totals != null && !keepTotals) {
            totals.skipResults();
        }
        if (archive != null && sources.takesOver()) {
            awaiting.accept("the archive to record its new ledger");
            markTrimmed(sources, partitions);
            archive.takeOver(setup.idOf(settings.topics().events()).toString(), fold.changed());
        }
        stores.forEach(store -> store.delete(StoreKeys.REBUILDING));
        flush();
        return new Result(
                counts,
                sources.kind() == Sources.Kind.ARCHIVE_ALONE,
                fold.cutShort().stream()
                        .sorted(Comparator.comparing(ArchivedMatch::getMatch))
                        .toList(),
                archived == null ? List.of() : List.copyOf(archived.damaged()),
                keepTotals ? 0 : deleted);
    }

    /** Only a ledger above the first feature level has an archive. A copy's own topic has the last word on names. */
    private void restoreRules(LedgerArchive archive, Sources sources) {
        awaiting.accept("the archive to give the rules");
        rules.features().turnOn();
        try (Stream<Rules> versions = archive.rules()) {
            versions.filter(version -> sources.kind() == Sources.Kind.ARCHIVE_ALONE
                            || rules.resolve(Rulebook.hashOf(version)).isEmpty())
                    .forEachOrdered(rules::publish);
        }
    }

    /** A topic that does not begin at offset 0 tells every later start and rebuild that it cannot do without the archive. */
    private void markTrimmed(Sources sources, Partitions partitions) {
        if (sources.kind() == Sources.Kind.ARCHIVE_ALONE) {
            String events = settings.topics().events();
            IntStream.range(0, partitions.count())
                    .forEach(partition -> send(new ProducerRecord<>(events, partition, new byte[0], null)));
            flush();
            new TimedTopic(cluster, events).deleteBefore(cluster.ends(events));
        }
    }

    /** The processor's, empty but for the mark that keeps it from starting. */
    private List<StoreWriter> newStores(TopicSetup setup, Partitions partitions, FeatureLevel level) {
        String changelog = Store.changelog(settings.processorId());
        setup.delete(changelog);
        setup.ensureChangelog(changelog, partitions);
        List<StoreWriter> stores = IntStream.range(0, partitions.count())
                .<StoreWriter>mapToObj(partition -> (key, value) -> send(new ProducerRecord<>(
                        changelog, partition, key.get(), value == null ? null : level.stored(value))))
                .toList();
        stores.forEach(store -> store.mark(StoreKeys.REBUILDING));
        flush();

        return stores;
    }

    /** Until it is raised, an earlier release must be able to start on what is rebuilt. */
    private FeatureLevel level() {
        return rules.features().levelNow();
    }

    private void checkAllowed(TopicSetup setup, Partitions partitions, Sources sources) {
        for (String group : settings.applicationIds()) {
            cluster.requireAllowed(Store.changelog(group), AclOperation.DELETE, AclOperation.WRITE);
            setup.rehearseChangelog(group, partitions);
        }
        cluster.requireAllowed(TopicSetup.byPlayer(settings), AclOperation.DELETE);
        Projections.ALL.forEach(
                projection -> cluster.requireAllowed(projection.name(settings.topics()), AclOperation.WRITE));
        if (sources.archive() != null) {
            Stream.of(settings.topics().results(), settings.topics().players(), TopicSetup.byPlayer(settings))
                    .forEach(topic -> cluster.requireAllowed(topic, AclOperation.WRITE));
        }
        if (sources.takesOver()) {
            cluster.requireAllowed(settings.topics().events(), AclOperation.WRITE, AclOperation.DELETE);
        }
    }

    /**
     * Nothing can be read past such a transaction, before the rebuild or after it. One in a changelog goes with it, and the
     * result says whether there is one of those.
     */
    private boolean checkNothingHangs() {
        List<String> replaced = Stream.concat(
                        settings.applicationIds().stream().map(Store::changelog),
                        Stream.of(TopicSetup.byPlayer(settings)))
                .toList();
        List<HangingTransaction> all = new HangingTransactions(settings, Projections.ALL, cluster, Clock.systemUTC())
                .find()
                .orElse(List.of());
        String advice = all.stream()
                .filter(hanging -> !replaced.contains(hanging.partition().topic()))
                .map(HangingTransaction::advice)
                .collect(Collectors.joining(" "));
        if (!advice.isEmpty()) {
            throw new BadSetup(advice);
        }
        return !all.isEmpty();
    }

    /** Reads and folds everything and keeps nothing, so that what would fail does so while the stores still exist. */
    private void rehearse(LedgerFold.Inputs inputs, Partitions partitions) {
        List<StoreWriter> nowhere = Collections.nCopies(partitions.count(), (key, value) -> {});
        Counts trial = new LedgerFold(inputs, nowhere, record -> {}).run("the trial fold", awaiting);
        String events = settings.topics().events();
        String changelog = Store.changelog(settings.processorId());
        // A serde that frames records in another way takes them all for a stranger's.
        if (trial.matches() == 0 && cluster.holdsRecords(events) && cluster.holdsRecords(changelog)) {
            throw new BadSetup(
                    "No record of %s reads as an event, so a rebuild would empty %s. Check the settings that start with \"serde.\", and %s."
                            .formatted(events, changelog, Settings.SKIP_SCHEMA_IDS));
        }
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
