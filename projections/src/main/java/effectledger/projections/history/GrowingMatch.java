package effectledger.projections.history;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Chain;
import effectledger.engine.Conventions;
import effectledger.engine.MatchState;
import effectledger.engine.summary.Summaries;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Terms;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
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
    private static final int BLOCK_BYTES = 32 * 1024;

    private final EventBlocks blocks;
    private final MatchIndexes indexes;
    private final HistoryHead head;
    private final MatchSummary stored;
    private final @Nullable StoreKey placeBefore;
    private final boolean closed;
    private final List<ByteBuffer> block = new ArrayList<>();
    private int blockBytes;
    private boolean hasNewFindings;

    GrowingMatch(HistoryHead head, EventBlocks blocks, MatchIndexes indexes) {
        this.head = head;
        this.stored = head.getStored();
        this.blocks = blocks;
        this.indexes = indexes;
        closed = Heads.archivedWhole(head).isPresent();
        placeBefore = ArchiveQueues.placeOf(head);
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
        head.setLastArrivedAt(arrivedAt);
        if (head.getUnarchivedSince() == null) {
            head.setUnarchivedSince(arrivedAt);
        }
        block.add(ByteBuffer.wrap(bytes));
        blockBytes += bytes.length;
        head.setTailBytes(head.getTailBytes() + bytes.length);
        Summaries.summarise(stored, event);
        list(event);
        if (blockBytes >= BLOCK_BYTES) {
            closeBlock();
        }
        if (event.getLastOfCommand()) {
            MatchSummary before = head.getShown();
            hasNewFindings |= stored.getFindings() > (before == null ? 0 : before.getFindings());
            head.setShown(copy(stored));
            if (head.getTailBytes() >= Math.max(LEAST_TAIL_BYTES, head.getCheckpointBytes())) {
                checkpoint();
            }
        }
    }

    /** Writes all that is still in memory, the head last. */
    void save() {
        closeBlock();
        MatchSummary shown = head.getShown();
        if (hasNewFindings && shown != null) {
            indexes.parties.passAfter(stored, shown.getSeq()).save();
        }
        if (stored.getEnded()) {
            indexes.parties.discardNotes(stored.getMatch());
        }
        blocks.saveHead(head);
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
        if (!block.isEmpty()) {
            blocks.addBlock(stored.getMatch(), stored.getSeq(), block);
            block.clear();
            blockBytes = 0;
        }
    }

    /** Folds the tail onto the last checkpoint, just as a reader would. So history keeps no match in memory. */
    private void checkpoint() {
        closeBlock();
        String match = stored.getMatch();
        try {
            MatchState state = blocks.checkpointBeforeSeq(match, stored.getSeq())
                    .map(MatchState::restore)
                    .orElseGet(MatchState::new);
            PartiesIndex.Pass parties = indexes.parties.passAfter(stored, state.seq());
            blocks.events(match, state.seq() + 1, stored.getSeq()).forEachOrdered(event -> {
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

    private static MatchSummary copy(MatchSummary of) {
        return new MatchSummary(
                of.getMatch(),
                of.getTerms(),
                of.getStartedAt(),
                of.getMeta(),
                of.getEnded(),
                of.getTMicros(),
                of.getSeq(),
                of.getHash(),
                of.getCommandSeq(),
                of.getSpawns(),
                of.getDeaths(),
                of.getFindings(),
                of.getEndMeta());
    }
}
