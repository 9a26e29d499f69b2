package effectledger.projections.history.blocks;

import effectledger.schemas.HistoryHead;

/**
 * What an open match has gained since the store last had its head. Nobody changes a tail, or the head in it.
 *
 * @param since where its first event lies on the topic
 * @param headBytes about how much heap the head takes
 */
public record Tail(HistoryHead head, Block events, Place since, int headBytes) {
    public Tail with(HistoryHead newHead, Block newEvents) {
        return new Tail(newHead, newEvents, since, headBytes);
    }

    /** A record's offset, and the bytes that this task had read before it. */
    public record Place(long offset, long bytesBefore) {}
}
