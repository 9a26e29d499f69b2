package effectledger.projections.history;

import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.AbsentMatch;
import java.util.Optional;

/** Takes a match's events, or all of the match, out of a partition's store. Each step can be begun again. */
final class MatchRemoval {
    private final Store store;
    private final EventBlocks blocks;
    private final MatchIndexes indexes;
    private final ArchiveQueues queues;

    MatchRemoval(Store store, EventBlocks blocks, MatchIndexes indexes, ArchiveQueues queues) {
        this.store = store;
        this.blocks = blocks;
        this.indexes = indexes;
        this.queues = queues;
    }

    /** Why the store has no head for a match that the manifest knows. No event of such a match is filed. */
    Optional<AbsentMatch> absence(String match) {
        return store.get(HistoryKeys.ABSENT.and(match)).map(HistoryKeys.ABSENCE::decode);
    }

    void clearAbsence(String match) {
        if (absence(match).isPresent()) {
            store.delete(HistoryKeys.ABSENT.and(match));
        }
    }

    /** Drops the events, and what only filing more of them would need. */
    Step dropEvents(String match) {
        return blocks.drop(match)
                .then(clear(store, HistoryKeys.PLAYER_OF_ACTOR.and(match)))
                .then(clear(store, HistoryKeys.NOTES.and(match)))
                .then(clear(store, HistoryKeys.FOLLOWED.and(match)));
    }

    /** Leaves nothing but why the match is absent. To readers it is gone after the first advance. */
    Step forget(String match, AbsentMatch why) {
        return Step.once(() -> {
                    store.put(HistoryKeys.ABSENT.and(match), HistoryKeys.ABSENCE.encode(why));
                    blocks.head(match).ifPresent(head -> {
                        blocks.deleteHead(match);
                        indexes.removeMatch(head.getStored());
                        queues.move(ArchiveQueues.placeOf(head), null);
                    });
                })
                .then(clear(store, HistoryKeys.RESULTS.and(match)))
                .then(clear(store, HistoryKeys.FINDINGS.and(match)))
                .then(clear(store, HistoryKeys.PARTIES.and(match)))
                .then(dropEvents(match));
    }

    /** Deletes every entry whose key starts with a prefix. */
    static Step clear(Store store, StoreKey prefix) {
        return Step.later(() -> Step.each(store.scan(prefix).iterator(), entry -> store.put(entry.key(), null)));
    }
}
