package effectledger.archive.archiving;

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
        long held) {

    public static final int MOST_FAILURES = 100;
    public static final ArchiveRun NOTHING = new ArchiveRun(0, 0, 0, 0, 0, 0, List.of(), 0, 0, 0);

    /** A match that stays in history and in Kafka, and why. */
    public record Failure(String match, String reason) {}

    public static ArchiveRun ofExpiry(long expired, long held, long manifestParts) {
        return new ArchiveRun(0, 0, 0, 0, 0, 0, List.of(), manifestParts, expired, held);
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
                held + more.held);
    }
}
