package effectledger.projections.history;

import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.HistoryHead;
import java.util.Optional;

/** What a match's head says of the archive. */
public final class Heads {
    private Heads() {}

    /** The last event that the manifest holds, or 0. */
    public static long archivedSeq(HistoryHead head) {
        ArchivedMatch archived = head.getArchived();
        return archived == null ? 0 : archived.getLastSeq();
    }

    /** Its entry, if the archive has all that the match will ever have. History then keeps none of its events. */
    public static Optional<ArchivedMatch> archivedWhole(HistoryHead head) {
        return Optional.ofNullable(head.getArchived()).filter(Heads::isFinished);
    }

    static boolean isFinished(ArchivedMatch match) {
        return match.getEnded() || match.getCutShort();
    }
}
