package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.rules.RulesPublication;
import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.projections.api.ResultSize;
import effectledger.schemas.AbsentMatch;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import java.util.List;
import java.util.Optional;

/**
 * What the manifest's entries do to a partition's store. Making a step touches nothing, so any thread may. Each can be
 * done twice, since a task that is closed halfway through a part begins that part again.
 */
final class ArchiveChanges {
    private final Store store;
    private final EventBlocks blocks;
    private final MatchIndexes indexes;
    private final ArchiveQueues queues;
    private final MatchRemoval removal;
    private final ResultWriter results;
    private final Filing filing;

    /** The writer's own way of filing, for events that come from elsewhere than the topic's next record. */
    interface Filing {
        /** Files the event if it is its match's next. */
        boolean fileIfNext(Event event, byte[] bytes, long arrivedAt);

        /** Writes what has been filed, as before a commit. */
        void save();
    }

    /** An event, and its value as the topic would have it. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record EncodedEvent(Event event, byte[] bytes) {}

    ArchiveChanges(PartitionStore partition, ResultWriter results, Filing filing) {
        store = partition.store();
        blocks = partition.blocks();
        indexes = partition.indexes();
        queues = partition.queues();
        removal = partition.removal();
        this.results = results;
        this.filing = filing;
    }

    /** For a match of which the store has all that the entry has. A finished one loses its events. */
    Step note(ArchivedMatch entry) {
        String match = entry.getMatch();
        Step noting = Step.once(() -> {
            results.abandon(match);
            blocks.head(match).ifPresent(head -> setArchived(head, entry));
        });
        return Heads.isFinished(entry) ? noting.then(removal.dropEvents(match)) : noting;
    }

    Step note(ArchivedRules rules) {
        return Step.once(() -> {
            store.mark(HistoryKeys.ARCHIVED_RULES.and(rules.getHash()));
            store.put(
                    HistoryKeys.NEWEST_RULES.and(RulesPublication.keyOf(rules.getName())),
                    rules.getHash().getBytes(UTF_8));
        });
    }

    /** Files some events of an open match, which must be in the store for the match to go on. */
    Step file(ArchivedMatch entry, List<EncodedEvent> events) {
        return Step.once(() -> {
            removal.clearAbsence(entry.getMatch());
            for (EncodedEvent encoded : events) {
                long arrivedAt = encoded.event().getSeq() == 1 ? entry.getStartedAt() : entry.getEndedAt();
                filing.fileIfNext(encoded.event(), encoded.bytes(), arrivedAt);
            }
            filing.save();
        });
    }

    /**
     * Replaces what the store has of a finished match. One that readers may be shown is overwritten where it stands, so that
     * they never miss it. Any other is first forgotten, which stops its filing.
     */
    Step index(ArchivedMatch entry, ArchivedIndex index, boolean redacted) {
        String match = entry.getMatch();
        return Step.later(() -> {
                    boolean complete = blocks.head(match)
                            .filter(head -> head.getStored().getEnded()
                                    || Heads.archivedWhole(head).isPresent())
                            .isPresent();
                    return complete ? Step.NONE : forget(match, MatchRemoval.BEING_READ);
                })
                .then(Step.each(
                        index.findings().iterator(), found -> indexes.putFinding(found.notice(), found.parties())))
                .then(Step.once(() -> enter(entry, index, redacted)))
                .then(removal.dropEvents(match));
    }

    Step forget(String match, AbsentMatch why) {
        return Step.once(() -> results.abandon(match)).then(removal.forget(match, why));
    }

    /** For an entry whose files cannot be read. What the topic gives, before or after, stays and is archived again. */
    Step noteUnreadable(String match, AbsentMatch why) {
        return removal.noteIfUnknown(match, why);
    }

    private void enter(ArchivedMatch entry, ArchivedIndex index, boolean redacted) {
        MatchSummary summary = index.summary();
        String match = entry.getMatch();
        results.abandon(match);
        Optional<HistoryHead> before = blocks.head(match);
        indexes.addMatch(summary);
        indexes.setPlayers(summary, index.players());
        indexes.turnedAway.set(match, index.turnedAway());
        MatchResult result = index.result();
        if (result == null) {
            index.findings().forEach(found -> indexes.parties.suspectBoth(summary, found.parties()));
        } else {
            indexes.addResult(summary, result);
            store.put(HistoryKeys.RESULTS.and(match), ResultSize.cutToFit(result));
        }
        HistoryHead head =
                before.orElseGet(() -> new HistoryHead(summary, null, 0L, 0L, null, null, null, null, null, false));
        head.setStored(summary);
        head.setShown(summary);
        head.setErased(redacted || head.getErased());
        setArchived(head, entry);
        removal.clearAbsence(match);
    }

    private void setArchived(HistoryHead head, ArchivedMatch entry) {
        StoreKey place = ArchiveQueues.placeOf(head);
        head.setArchived(entry);
        // Whatever has come since arrived no earlier than the entry's last event.
        head.setUnarchivedSince(head.getStored().getSeq() > entry.getLastSeq() ? entry.getEndedAt() : null);
        blocks.saveHead(head);
        queues.move(place, ArchiveQueues.placeOf(head));
    }
}
