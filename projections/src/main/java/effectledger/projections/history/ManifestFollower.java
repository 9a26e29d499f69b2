package effectledger.projections.history;

import static java.util.Objects.requireNonNullElse;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.store.StepQueue;
import effectledger.projections.history.ArchiveChanges.EncodedEvent;
import effectledger.schemas.AbsentMatch;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.ManifestAction;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import effectledger.schemas.MatchSummary;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns the manifest's entries for one partition into steps for its stream thread. It does all that waits for the
 * archive, on a thread of its own, so an outage never holds up filing.
 */
final class ManifestFollower {
    private static final Logger LOG = LoggerFactory.getLogger(ManifestFollower.class);
    private static final int BATCH_BYTES = 256 * 1024;
    private static final int MOST_PENDING_MATCHES = 10_000;

    private final MatchArchive archive;
    private final int number;
    private final ToIntFunction<String> partitionOf;
    private final PartitionStore partition;
    private final TopicCodec<Event> codec;
    private final ArchiveChanges changes;
    private final StepQueue steps;
    /** Matches whose steps may still be queued, so that the store does not yet say what will be known of them. */
    private final Set<String> pending = new HashSet<>();

    ManifestFollower(
            MatchArchive archive,
            int number,
            ToIntFunction<String> partitionOf,
            PartitionStore partition,
            TopicCodec<Event> codec,
            ArchiveChanges changes,
            StepQueue steps) {
        this.archive = archive;
        this.number = number;
        this.partitionOf = partitionOf;
        this.partition = partition;
        this.codec = codec;
        this.changes = changes;
        this.steps = steps;
    }

    /**
     * Queues the steps for a part. It waits while the queue is full.
     *
     * @throws Unavailable if the archive is away; the part can then be followed again
     */
    void follow(ManifestPart part) throws InterruptedException {
        for (ManifestEntry entry : part.getEntries()) {
            ArchivedRules rules = entry.getRules();
            if (rules != null && number == ArchivingState.PARTITION_OF_RULES) {
                steps.add(changes.note(rules));
            }
            ArchivedMatch match = entry.getMatch();
            if (match == null || partitionOf.applyAsInt(match.getMatch()) != number) {
                continue;
            }
            if (pending.contains(match.getMatch()) || pending.size() >= MOST_PENDING_MATCHES) {
                steps.awaitDone();
                pending.clear();
            }
            pending.add(match.getMatch());
            switch (entry.getAction()) {
                case archived, cutShort, redacted ->
                    follow(match, entry.getAction() == ManifestAction.redacted, part.getWrittenAt());
                case deleted -> {
                    String reason = requireNonNullElse(entry.getReason(), "no reason is on record.");
                    steps.add(changes.forget(match.getMatch(), new AbsentMatch(true, reason, part.getWrittenAt())));
                }
                default -> {}
            }
        }
    }

    private void follow(ArchivedMatch entry, boolean redacted, long writtenAt) throws InterruptedException {
        String match = entry.getMatch();
        Optional<HistoryHead> head = partition.blocks().head(match);
        try {
            if (head.flatMap(Heads::archivedWhole)
                            .filter(ArchivedMatch::getCutShort)
                            .isPresent()
                    && !Heads.isFinished(entry)) {
                // A copy of Kafka has turned up with more of it, so it needs its events again.
                steps.add(changes.forget(match, MatchRemoval.BEING_READ));
                fileFrom(1, entry);
                steps.add(changes.note(entry));
            } else if (head.isPresent() && !isSameMatch(head.get(), entry)) {
                LOG.error("The archive holds another match under the id {} than history does. Verify it.", match);
            } else if (head.isPresent() && hasAll(head.get(), entry, redacted)) {
                steps.add(changes.note(entry));
            } else if (Heads.isFinished(entry)) {
                steps.add(changes.index(entry, ArchivedIndex.of(entry, archive.read(entry)), redacted));
            } else {
                fileFrom(head.map(known -> known.getStored().getSeq()).orElse(0L) + 1, entry);
                steps.add(changes.note(entry));
            }
        } catch (Unavailable | BadSetup e) {
            throw e;
        } catch (RuntimeException e) {
            // Usual after a rebuild: a later entry has replaced or deleted the file, and will put this right.
            LOG.debug("Cannot read the archived match {}", match, e);
            AbsentMatch why = MatchRemoval.unreadable(entry, String.valueOf(e.getMessage()), redacted ? writtenAt : 0L);
            steps.add(redacted ? changes.forget(match, why) : changes.noteUnreadable(match, why));
        }
    }

    /** Whether they agree on the last event that both have, and neither goes on past the other's end. */
    private boolean isSameMatch(HistoryHead head, ArchivedMatch entry) {
        MatchSummary ours = head.getStored();
        long theirs = entry.getLastSeq();
        if (ours.getSeq() == theirs) {
            return ours.getHash().equals(entry.getLastHash());
        } else if (ours.getSeq() < theirs) {
            return !ours.getEnded()
                    && ours.getHash().equals(firstHash(archive.read(entry).events(ours.getSeq())));
        }
        return !Heads.isFinished(entry)
                && entry.getLastHash().equals(firstHash(partition.events().between(ours.getMatch(), theirs, theirs)));
    }

    private static Hash firstHash(Stream<Event> events) {
        try (events) {
            return events.findFirst().orElseThrow().getHash();
        }
    }

    private boolean hasAll(HistoryHead head, ArchivedMatch entry, boolean redacted) {
        MatchSummary ours = head.getStored();
        if (!Heads.isFinished(entry)) {
            return ours.getSeq() >= entry.getLastSeq();
        }
        return entry.equals(head.getArchived())
                || (!redacted && partition.indexes().needsNoEvents(ours));
    }

    private void fileFrom(long seq, ArchivedMatch entry) throws InterruptedException {
        try (Stream<Event> events = archive.read(entry).events(seq)) {
            for (Iterator<Event> each = events.iterator(); each.hasNext(); ) {
                List<EncodedEvent> batch = new ArrayList<>();
                for (int bytes = 0; bytes < BATCH_BYTES && each.hasNext(); ) {
                    Event event = each.next();
                    byte[] encoded = codec.write(event);
                    batch.add(new EncodedEvent(event, encoded));
                    bytes += encoded.length;
                }
                steps.add(changes.file(entry, batch));
            }
        }
    }
}
