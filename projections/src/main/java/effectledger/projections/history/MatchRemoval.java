package effectledger.projections.history;

import effectledger.plumbing.store.Step;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.AbsentMatch;
import effectledger.schemas.ArchivedMatch;
import java.util.Optional;

/** Takes a match's events, or all of the match, out of a partition's store. Each step can be begun again. */
final class MatchRemoval {
    /** While a match is replaced by what the archive has. */
    static final AbsentMatch BEING_READ = new AbsentMatch(false, "It is reading it now.", 0L);

    private static final String STILL_OPEN = "It had not ended. ";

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

    /** For an entry whose files cannot be read. {@code erasedAt} is when a player was erased from it, or 0. */
    static AbsentMatch unreadable(ArchivedMatch entry, String why, long erasedAt) {
        return new AbsentMatch(false, Heads.isFinished(entry) ? why : STILL_OPEN + why, erasedAt);
    }

    /** Whether the match may go on in the topic, which then has the only copy of its later events. */
    static boolean mayGoOn(AbsentMatch why) {
        return why.equals(BEING_READ) || (!isForGood(why) && why.getReason().startsWith(STILL_OPEN));
    }

    /** Whether the archive has deleted the match, or a player from it. The topic's copy must then never come back. */
    static boolean isForGood(AbsentMatch why) {
        return why.getDeleted() || why.getAt() != 0;
    }

    /** Why the store has no head for a match that the manifest knows. */
    Optional<AbsentMatch> absence(String match) {
        return store.get(HistoryKeys.ABSENT.and(match)).map(HistoryKeys.ABSENCE::decode);
    }

    /** Whether the topic may begin a match that has no head. Its copy then stands in for files that could not be read. */
    boolean makeWayFor(String match) {
        if (absence(match)
                .filter(why -> isForGood(why) || why.equals(BEING_READ))
                .isPresent()) {
            return false;
        }
        clearAbsence(match);
        return true;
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

    /** Notes why a match is absent, unless the topic has given it. That can happen between any two advances. */
    Step noteIfUnknown(String match, AbsentMatch why) {
        Step finishing = Step.later(
                () -> absence(match).equals(Optional.of(BEING_READ)) ? forget(match, BEING_READ) : Step.NONE);
        return finishing.then(Step.once(() -> {
            if (blocks.head(match).isEmpty()) {
                store.put(HistoryKeys.ABSENT.and(match), HistoryKeys.ABSENCE.encode(why));
            }
        }));
    }

    /** Deletes every entry whose key starts with a prefix. */
    static Step clear(Store store, StoreKey prefix) {
        return Step.later(() -> Step.each(store.scan(prefix).iterator(), entry -> store.put(entry.key(), null)));
    }
}
