package effectledger.archive.proof;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What verifying a whole archive found.
 *
 * @param head the manifest as far as it was verified. If all is well, it is the next checkpoint.
 * @param checkpoint {@code none} (none was given), {@code holds} or {@code fails}
 * @param signatures {@code none}, {@code unchecked} (no key was given), {@code valid} or {@code invalid}
 * @param partsBeforeKey the unsigned parts that the manifest begins with, for which the first signed one vouches
 * @param matches all that the manifest lists, with the deleted ones
 * @param intact those whose files were read through and are as it says
 * @param deleted those that it records as deleted
 * @param deletedSinceCheckpoint those of the deleted that came after the newest checkpoint; null if none was given
 * @param faults at most one for each match, and {@value #MOST_FAULTS} in all; {@code faultCount} counts every one
 */
public record ArchiveVerdict(
        boolean ok,
        ManifestCheckpoint head,
        String checkpoint,
        String signatures,
        long partsBeforeKey,
        long matches,
        long intact,
        long deleted,
        @Nullable Long deletedSinceCheckpoint,
        long faultCount,
        List<ArchiveFault> faults) {
    public static final int MOST_FAULTS = 50_000;
}
