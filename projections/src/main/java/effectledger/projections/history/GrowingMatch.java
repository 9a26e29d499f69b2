package effectledger.projections.history;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Chain;
import effectledger.engine.Conventions;
import effectledger.engine.MatchState;
import effectledger.engine.summary.Summaries;
import effectledger.plumbing.store.StoreKey;
import effectledger.projections.history.blocks.Block;
import effectledger.projections.history.blocks.Block.Hashes;
import effectledger.projections.history.blocks.Tail;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Terms;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One match that has had events since the last commit. */
final class GrowingMatch {
    /** A checkpoint is due once the events since the last take this much, and no less than that checkpoint did. */
    static final int LEAST_TAIL_BYTES = 128 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(GrowingMatch.class);
    /** A commit stores a block of this size. One of twice the size does not wait for the commit. */
    private static final int BLOCK_BYTES = 32 * 1024;

    private static final int LEAST_HEAD_BYTES = 1024;

    private final EventBlocks blocks;
    private final MatchIndexes indexes;
    private final HistoryHead head;
    private final MatchSummary stored;
    private final @Nullable StoreKey placeBefore;
    private final boolean closed;
    private final Tail.Place since;
    private Block block;
    /** Whether the store has a head of the match, and no event that came after it. */
    private boolean storeIsInStep;

    private boolean hasNewFindings;

    /** {@code since} is the place of the event that it is about to take. */
    GrowingMatch(HistoryHead head, Tail.Place since, EventBlocks blocks, MatchIndexes indexes) {
        this.head = head;
        this.stored = head.getStored();
        this.blocks = blocks;
        this.indexes = indexes;
        closed = Heads.archivedWhole(head).isPresent();
        placeBefore = ArchiveQueues.placeOf(head);
        this.since = since;
        Tail tail = blocks.tail(stored.getMatch());
        block = tail == null ? Block.after(stored.getSeq()) : tail.events();
        storeIsInStep = stored.getSeq() > 0;
    }

    /** The head of a match that has yet to take this event, if it is a match's first. */
    static Optional<HistoryHead> before(Event first, long arrivedAt, @Nullable String nonce) {
        Command start = first.getCommand();
        Terms terms = first.getTerms();
        if (first.getSeq() != 1 || start == null || terms == null) {
            return Optional.empty();
        }
        long startedAt = requireNonNullElse(start.getStartedAt(), arrivedAt);
        MatchSummary empty = new MatchSummary(
                first.getMatch(),
                terms,
                startedAt,
                start.getMeta(),
                false,
                0L,
                0L,
                Chain.ORIGIN,
                0L,
                0L,
                0L,
                0L,
                Map.of());
        return Optional.of(new HistoryHead(empty, null, 0L, 0L, nonce, arrivedAt, null, null, null, false));
    }

    boolean expects(Event event) {
        return !closed && !stored.getEnded() && event.getSeq() == stored.getSeq() + 1;
    }

    boolean hasEnded() {
        return stored.getEnded();
    }

    void add(Event event, byte[] bytes, long arrivedAt) {
        append(event, bytes, arrivedAt);
        list(event);
        if (event.getLastOfCommand() && head.getTailBytes() >= Math.max(LEAST_TAIL_BYTES, head.getCheckpointBytes())) {
            checkpoint();
        } else if (block.sizeBytes() >= 2 * BLOCK_BYTES) {
            closeBlock();
        }
    }

    /** The part of {@link #add} that is in memory: all that is left to do for an event of a tail that is read again. */
    void append(Event event, byte[] bytes, long arrivedAt) {
        head.setLastArrivedAt(arrivedAt);
        if (head.getUnarchivedSince() == null) {
            head.setUnarchivedSince(arrivedAt);
        }
        block = block.with(stored.getHash(), event, bytes);
        head.setTailBytes(head.getTailBytes() + bytes.length);
        Summaries.summarise(stored, event);
        if (event.getLastOfCommand()) {
            MatchSummary before = head.getShown();
            hasNewFindings |= stored.getFindings() > (before == null ? 0 : before.getFindings());
            head.setShown(Heads.copy(stored));
        }
    }

    /** Shows readers what it has gained, the head last: as a tail if that is allowed and will do, and else in the store. */
    void publish(boolean tailIsAllowed) {
        boolean asTail = tailIsAllowed && storeIsInStep && !stored.getEnded() && block.sizeBytes() < BLOCK_BYTES;
        if (!asTail) {
            closeBlock();
        } else if (hasNewFindings) {
            // The pass below reads these events, and readers must not be led to them before it is saved.
            publishTail(blocks.head(stored.getMatch()).orElseThrow());
        }
        MatchSummary shown = head.getShown();
        if (hasNewFindings && shown != null) {
            indexes.parties.passAfter(stored, shown.getSeq()).save();
        }
        if (stored.getEnded()) {
            indexes.parties.discardNotes(stored.getMatch());
        }
        if (asTail) {
            publishTail(head);
        } else {
            blocks.saveHead(head);
        }
    }

    /** For a tail that was read again. */
    void restore() {
        publishTail(head);
    }

    private void publishTail(HistoryHead shown) {
        Tail before = blocks.tail(stored.getMatch());
        blocks.setTail(
                before != null
                        ? before.with(shown, block)
                        : new Tail(shown, block, since, LEAST_HEAD_BYTES + 2 * HistoryKeys.HEAD.encode(head).length));
    }

    /** Gives it the place that its new events call for. */
    void requeue(ArchiveQueues queues) {
        queues.move(placeBefore, ArchiveQueues.placeOf(head));
    }

    private void list(Event event) {
        switch (event.getType()) {
            case MatchStarted -> indexes.addMatch(stored);
            case Finding -> indexes.addFinding(event);
            case Refused ->
                TurnedAway.playerOf(event).ifPresent(player -> indexes.turnedAway.add(stored.getMatch(), player));
            default -> {
                if (Conventions.identifies(event)) {
                    indexes.identify(stored, event);
                }
            }
        }
    }

    private void closeBlock() {
        blocks.addBlock(stored.getMatch(), block);
        block = Block.after(stored.getSeq());
        storeIsInStep = false;
    }

    /** Folds the events since onto the last checkpoint, just as a reader would. So history keeps no match's state in memory. */
    private void checkpoint() {
        closeBlock();
        String match = stored.getMatch();
        try {
            MatchState state = blocks.checkpointBeforeSeq(match, stored.getSeq())
                    .map(MatchState::restore)
                    .orElseGet(MatchState::new);
            PartiesIndex.Pass parties = indexes.parties.passAfter(stored, state.seq());
            blocks.events(match, state.seq() + 1, stored.getSeq(), Hashes.LAST).forEachOrdered(event -> {
                state.fold(event);
                parties.follow(event);
            });
            parties.save();
            head.setCheckpointBytes(blocks.addCheckpoint(state.checkpoint()));
        } catch (BrokenHistory e) {
            LOG.error("A match gets no more checkpoints, because its events do not fold. Verify it.", e);
            head.setCheckpointBytes(Long.MAX_VALUE);
        }
        head.setTailBytes(0);
    }
}
