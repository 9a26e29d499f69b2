package effectledger.archive.archiving;

import effectledger.projections.history.ArchivingState;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one round of archiving did.
 *
 * @param matches ended matches that were archived whole
 * @param parts open matches that got another part
 * @param bytes the size of their files
 * @param rules publications of the rules
 * @param notYetDue ended matches that are younger than {@code archive.after}
 * @param failureCount matches that are due and cannot be archived
 * @param failures the first {@value #MOST_FAILURES} of those
 * @param manifestParts how many parts the manifest then had
 * @param expired matches that were deleted for being past {@code retain.archive}
 * @param held matches that are as old, and stay because of a hold
 * @param inArchive the whole matches that the archive then held, whoever archived them
 * @param inArchiveCut whether there are more, since an instance counts no more than {@value #MOST_COUNTED}
 */
public record ArchiveRun(
        long matches,
        long parts,
        long bytes,
        long rules,
        long notYetDue,
        long failureCount,
        List<Failure> failures,
        long manifestParts,
        long expired,
        long held,
        long inArchive,
        boolean inArchiveCut) {
    public static final int MOST_FAILURES = 100;
    public static final int MOST_COUNTED = 100_000;
    public static final ArchiveRun NOTHING = new ArchiveRun(0, 0, 0, 0, 0, 0, List.of(), 0, 0, 0, 0, false);

    /** A match that stays in history and in Kafka, and why. */
    public record Failure(String match, String reason) {}

    static ArchiveRun ofMatches(long matches, long parts, long bytes, long manifestParts) {
        return new ArchiveRun(matches, parts, bytes, 0, 0, 0, List.of(), manifestParts, 0, 0, 0, false);
    }

    static ArchiveRun ofRules(long rules) {
        return new ArchiveRun(0, 0, 0, rules, 0, 0, List.of(), 0, 0, 0, 0, false);
    }

    static ArchiveRun ofFailures(List<Failure> failures) {
        return new ArchiveRun(0, 0, 0, 0, 0, failures.size(), failures, 0, 0, 0, 0, false);
    }

    static ArchiveRun ofWaiting(long notYetDue, long manifestParts) {
        return new ArchiveRun(0, 0, 0, 0, notYetDue, 0, List.of(), manifestParts, 0, 0, 0, false);
    }

    public static ArchiveRun ofExpiry(long expired, long held, long manifestParts) {
        return new ArchiveRun(0, 0, 0, 0, 0, 0, List.of(), manifestParts, expired, held, 0, false);
    }

    public static ArchiveRun ofStock(ArchivingState history) {
        long counted = history.countArchived(MOST_COUNTED + 1);
        return new ArchiveRun(
                0, 0, 0, 0, 0, 0, List.of(), 0, 0, 0, Math.min(counted, MOST_COUNTED), counted > MOST_COUNTED);
    }

    /** The sum with another batch's or another instance's. */
    public ArchiveRun and(ArchiveRun more) {
        return new ArchiveRun(
                matches + more.matches,
                parts + more.parts,
                bytes + more.bytes,
                rules + more.rules,
                notYetDue + more.notYetDue,
                failureCount + more.failureCount,
                Stream.concat(failures.stream(), more.failures.stream())
                        .limit(MOST_FAILURES)
                        .toList(),
                Math.max(manifestParts, more.manifestParts),
                expired + more.expired,
                held + more.held,
                inArchive + more.inArchive,
                inArchiveCut || more.inArchiveCut);
    }
}
