package effectledger.processor.rebuild;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.StoreWriter;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.output.TopicCodecs;
import effectledger.processor.store.MatchWriter;
import effectledger.projections.totals.TotalsRebuild;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** One pass over all that the ledger has, partition by partition: the archive, then the events, then the commands. */
final class LedgerFold {
    /**
     * What both the trial and the real pass work from.
     *
     * @param archived null if the ledger has no archive
     * @param recount null unless totals is to be given every result
     */
    record Inputs(
            Settings settings,
            Cluster cluster,
            TopicCodecs codecs,
            RulesTopic rules,
            Sources sources,
            UndecidedCommands undecided,
            @Nullable ArchivedFold archived,
            @Nullable TotalsRebuild recount) {}

    private final Inputs from;
    private final List<StoreWriter> stores;
    private final Consumer<ProducerRecord<byte[], byte[]>> out;
    private final List<ArchivedMatch> cutShort = new ArrayList<>();
    private final List<ArchivedMatch> changed = new ArrayList<>();

    LedgerFold(Inputs from, List<StoreWriter> stores, Consumer<ProducerRecord<byte[], byte[]>> out) {
        this.from = from;
        this.stores = stores;
        this.out = out;
    }

    Rebuild.Counts run(String name, Consumer<String> awaiting) {
        Rebuild.Counts counts = Rebuild.Counts.NONE;
        for (int partition = 0; partition < stores.size(); partition++) {
            awaiting.accept("%s of %s-%d".formatted(name, from.codecs().events().topic(), partition));
            PartitionFold fold = fold(partition);
            counts = counts.plus(fold.finish());
            awaiting.accept("the search of %s-%d for undecided commands"
                    .formatted(from.codecs().commands().topic(), partition));
            long requeued = from.undecided().into(stores.get(partition), partition, fold::lacks);
            counts = counts.plus(new Rebuild.Counts(0, 0, 0, requeued));
        }
        return counts;
    }

    /** The matches that are sealed without an end, by this pass or an earlier rebuild. */
    List<ArchivedMatch> cutShort() {
        return cutShort;
    }

    /** Those whose entry in the manifest no longer says rightly whether they are cut short, as it should be. */
    List<ArchivedMatch> changed() {
        return changed;
    }

    private PartitionFold fold(int partition) {
        MatchWriter writer =
                new MatchWriter(stores.get(partition), from.settings().tombstoneAfter());
        ProjectionWriter projections = new ProjectionWriter(
                from.codecs(),
                partition,
                writer,
                topic -> AlreadyPublished.in(topic, partition, from.cluster(), from.settings()),
                out);
        PartitionFold fold =
                new PartitionFold(from.cluster(), from.codecs(), partition, projections, writer, from.rules());
        ArchivedFold archived = from.archived();
        if (archived == null) {
            fold.readTopic(event -> {});
        } else {
            foldWithArchive(partition, fold, archived);
        }
        return fold;
    }

    private void foldWithArchive(int partition, PartitionFold fold, ArchivedFold archived) {
        RecountedResults results = resultsOf(partition);
        boolean isCopy = from.sources().kind() == Sources.Kind.COPY;
        Map<String, ArchivedMatch> watched = new HashMap<>();
        try (var matches = from.sources().archived(new Partitions(stores.size()), partition)) {
            matches.forEachOrdered(match -> {
                archived.restore(match, fold, results);
                if (isCopy || fold.isOpen(match.getMatch())) {
                    watched.put(match.getMatch(), match);
                }
            });
        }
        fold.readTopic(event -> checkAgrees(event, watched.get(event.getMatch())));
        watched.values().forEach(match -> settle(match, fold));
        if (results != null) {
            results.addTheRest();
        }
        if (from.sources().trimmed()) {
            checkNoneIsMissing(partition, fold);
        }
    }

    private @Nullable RecountedResults resultsOf(int partition) {
        TotalsRebuild totals = from.recount();
        if (totals == null) {
            return null;
        }
        String topic = from.settings().topics().results();
        return new RecountedResults(
                from.cluster(),
                new TopicCodec<>(from.settings(), topic, MatchResult.class, Retries.NONE),
                partition,
                AlreadyPublished.keptSince(topic, partition, from.cluster(), from.settings()),
                totals,
                out);
    }

    private void checkAgrees(Event event, @Nullable ArchivedMatch archived) {
        if (archived != null
                && event.getSeq() == archived.getLastSeq()
                && !event.getHash().equals(archived.getLastHash())) {
            throw new BadSetup(("The archive and %s hold different events for the match %s, so they are not of one"
                            + " ledger. Check archive.url. Nothing was changed.")
                    .formatted(from.codecs().events().topic(), event.getMatch()));
        }
    }

    /** An open match plays on only where Kafka vouches that none of its events was lost. */
    private void settle(ArchivedMatch match, PartitionFold fold) {
        boolean cut = fold.standsAt(match.getMatch(), match.getLastSeq())
                && (match.getCutShort() || from.sources().takesOver());
        if (cut) {
            fold.cutShort(match.getMatch());
            cutShort.add(match);
        }
        if (cut != match.getCutShort()) {
            changed.add(ArchivedMatch.newBuilder(match).setCutShort(cut).build());
        }
    }

    /** An old copy of the archive, or another ledger's, folds without a fault. Only {@code matches} shows what it lacks. */
    private void checkNoneIsMissing(int partition, PartitionFold fold) {
        String topic = from.settings().topics().matches();
        var statuses = new TopicCodec<>(from.settings(), topic, MatchStatus.class, Retries.NONE);
        try (var records = from.cluster().read(topic, partition)) {
            records.filter(record -> record.value() != null)
                    .flatMap(record -> statuses.readIfSound(record.value()).stream())
                    .filter(status -> !fold.reaches(status))
                    .findFirst()
                    .ifPresent(status -> {
                        throw new BadSetup(("The match %s has had %d events, which neither Kafka nor the archive holds."
                                        + " Check that archive.url names this ledger's archive, and no older copy. If"
                                        + " they are lost for good, delete the topic %s and rebuild without them."
                                        + " Nothing was changed.")
                                .formatted(status.getMatch(), status.getSeq(), topic));
                    });
        }
    }
}
