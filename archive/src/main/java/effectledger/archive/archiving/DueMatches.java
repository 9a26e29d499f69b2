package effectledger.archive.archiving;

import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.Heads;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchSummary;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** Which of this instance's matches are due at a moment. */
record DueMatches(ArchivingState state, ArchiveSettings settings) {
    /** Their ids: those that have ended, then those that are open, each oldest first. Lazy. */
    Stream<String> in(int partition, long nowMillis) {
        Stream<HistoryHead> ended =
                state.endedUpTo(partition, nowMillis - settings.after().toMillis());
        Stream<HistoryHead> open = settings.retainKafka()
                .map(kept -> state.openUpTo(partition, nowMillis - kept.toMillis()))
                .orElseGet(Stream::empty);
        return Stream.concat(ended, open).map(head -> head.getStored().getMatch());
    }

    /** For how many milliseconds each has been due. */
    LongSummaryStatistics overdue(long nowMillis) {
        long endedBy = nowMillis - settings.after().toMillis();
        Stream<Long> ended = state.endTimesUpTo(endedBy).map(time -> endedBy - time);
        Stream<Long> open = settings.retainKafka()
                .map(kept -> nowMillis - kept.toMillis())
                .map(arrivedBy -> state.openTimesUpTo(arrivedBy).map(time -> arrivedBy - time))
                .orElseGet(Stream::empty);
        return Stream.concat(ended, open).mapToLong(Long::longValue).summaryStatistics();
    }

    long endedAndNotDue(long nowMillis) {
        long endedBy = nowMillis - settings.after().toMillis();
        return state.endTimesUpTo(Long.MAX_VALUE).filter(time -> time > endedBy).count();
    }

    /** Whether a whole command has been filed that the archive lacks. */
    static boolean hasNews(HistoryHead head) {
        MatchSummary shown = head.getShown();
        return shown != null && Heads.archivedWhole(head).isEmpty() && shown.getSeq() > Heads.archivedSeq(head);
    }
}
