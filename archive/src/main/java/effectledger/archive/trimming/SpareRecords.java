package effectledger.archive.trimming;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.archive.trimming.TopicFront.Spare;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.TimedTopic;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.UnfinishedOffset;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.history.ArchivingState;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchResult;
import effectledger.schemas.Reject;
import effectledger.schemas.kafka.Topics;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** For each topic, which records the ledger can do without now, and a rebuild could too. */
final class SpareRecords {
    private final Settings settings;
    private final Cluster cluster;
    private final ArchivingState archived;
    private final ArchivedCopies copies;
    private final Supplier<Optional<Set<String>>> waitingMatches;
    private final TopicCodec<Event> events;
    private final TopicCodec<FindingNotice> findings;
    private final TopicCodec<MatchResult> results;
    private final TopicCodec<Reject> rejects;

    SpareRecords(
            Settings settings,
            Cluster cluster,
            ArchivingState archived,
            ArchivedCopies copies,
            Supplier<Optional<Set<String>>> waitingMatches) {
        this.settings = settings;
        this.cluster = cluster;
        this.archived = archived;
        this.copies = copies;
        this.waitingMatches = waitingMatches;
        Topics topics = settings.topics();
        events = new TopicCodec<>(settings, topics.events(), Event.class, Retries.NONE);
        findings = new TopicCodec<>(settings, topics.findings(), FindingNotice.class, Retries.NONE);
        results = new TopicCodec<>(settings, topics.results(), MatchResult.class, Retries.NONE);
        rejects = new TopicCodec<>(settings, topics.rejects(), Reject.class, Retries.NONE);
    }

    /**
     * Those that history has read and the manifest holds. Each one is looked at, so no bookkeeping of offsets can err.
     * History stores a match's tail as it learns that it is archived, and may read it again until that is committed.
     */
    Spare events() {
        return Spare.where(readBy(cluster.committed(settings.historyId(), events.topic()))
                        .and(isArchived(events, Event::getMatch, Event::getSeq)))
                .once(archived::commitOf);
    }

    Spare findings() {
        return Spare.where(isArchived(findings, FindingNotice::getMatch, FindingNotice::getSeq));
    }

    /** Those that totals has read, of archived matches: history would send any other's again after a rebuild. */
    Spare results() {
        Map<Integer, Long> read = cluster.committed(settings.totalsId(), results.topic());
        // Not even markers go before totals has offsets, or it would seem to have lost them.
        return read.isEmpty()
                ? Spare.NOTHING
                : Spare.where(readBy(read).and(isArchived(results, MatchResult::getMatch, MatchResult::getSeq)));
    }

    /** Streams trims this too, but leaves the last markers, and with them their segment. */
    Spare byPlayer() {
        Map<Integer, Long> read = cluster.committed(settings.totalsId(), TopicSetup.byPlayer(settings));
        return Spare.before(partition -> read.getOrDefault(partition, 0L));
    }

    /** Those that the processor has finished with, but for a match in which some wait: a rebuild finds those only here. */
    Spare commands() {
        Map<Integer, Long> finished = cluster.committed(
                settings.processorId(), settings.topics().commands(), UnfinishedOffset::finishedBefore);
        Set<String> waiting = waitingMatches.get().orElse(null);
        if (waiting == null) {
            return Spare.NOTHING;
        }
        if (waiting.isEmpty()) {
            return Spare.before(partition -> finished.getOrDefault(partition, 0L));
        }
        return Spare.where(readBy(finished).and(record -> record.key() == null || !waiting.contains(keyOf(record))));
    }

    /** Those whose commands have gone. A rebuild would take a command with no reject for one that was never decided. */
    Spare rejects() {
        long oldestCommand = new TimedTopic(cluster, settings.topics().commands())
                .firstTimestamps().values().stream().reduce(System.currentTimeMillis(), Math::min);
        // The first is by the processor's clock and covers a forwarded copy. The second is by the broker's.
        return Spare.where(record -> record.timestamp() < oldestCommand
                && rejects.readIfSound(record.value())
                        .map(reject -> reject.getOrigin().getArrivedAt() < oldestCommand)
                        .orElse(true));
    }

    private static Predicate<ConsumerRecord<byte[], byte[]>> readBy(Map<Integer, Long> committed) {
        return record -> record.offset() < committed.getOrDefault(record.partition(), 0L);
    }

    /**
     * A stranger's record, which every reader of the ledger passes over, can go too. But one under the key of a match that
     * history has is kept with that match: a wrong serde or registry makes strangers of the ledger's own.
     */
    private <T extends SpecificRecord> Predicate<ConsumerRecord<byte[], byte[]>> isArchived(
            TopicCodec<T> codec, Function<T, String> matchOf, ToLongFunction<T> seqOf) {
        archived.requireFollowed();
        Map<String, Long> archivedThrough = new HashMap<>();
        return record -> {
            if (record.key() == null) {
                return true;
            }
            String match = keyOf(record);
            long through = archivedThrough.computeIfAbsent(
                    match, id -> archived.partitionOf(id) == record.partition() ? storedThrough(id) : Long.MAX_VALUE);
            return through == Long.MAX_VALUE
                    || codec.readIfSound(record.value())
                            .map(value -> !matchOf.apply(value).equals(match) || seqOf.applyAsLong(value) <= through)
                            .orElseGet(() -> !archived.knows(match));
        };
    }

    private long storedThrough(String match) {
        // First, so that the files looked at hold no less than this.
        long through = archived.archivedThrough(match);
        return archived.archived(match).map(copies::hasAll).orElse(true) ? through : 0;
    }

    private static String keyOf(ConsumerRecord<byte[], byte[]> record) {
        return new String(record.key(), UTF_8);
    }
}
