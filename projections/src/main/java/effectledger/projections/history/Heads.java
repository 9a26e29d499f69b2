package effectledger.projections.history;

import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import java.util.Optional;

/** What a match's head says of the archive, and copies of one. */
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

    static HistoryHead copy(HistoryHead of) {
        MatchSummary shown = of.getShown();
        return new HistoryHead(
                copy(of.getStored()),
                shown == null ? null : copy(shown),
                of.getCheckpointBytes(),
                of.getTailBytes(),
                of.getNonce(),
                of.getArrivedAt(),
                of.getLastArrivedAt(),
                of.getUnarchivedSince(),
                of.getArchived(),
                of.getErased());
    }

    static MatchSummary copy(MatchSummary of) {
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
