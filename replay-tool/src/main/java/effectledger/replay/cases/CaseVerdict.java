package effectledger.replay.cases;

import effectledger.replay.verify.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the verification of a case found.
 *
 * @param outcome {@code altered} if there is a fault; otherwise that of the first fight to fail, or {@code intact}
 * @param hash the SHA-256 of the manifest
 * @param signature {@code none}, {@code unchecked} (no key was given), {@code valid} or {@code invalid}
 * @param fights those that are listed and can be read, changed or not
 */
public record CaseVerdict(
        boolean ok,
        String outcome,
        String summary,
        String file,
        String player,
        String hash,
        String signature,
        List<Fault> faults,
        List<Verdict.OfFight> fights) {

    /**
     * A part of the case that is not as it was exported.
     *
     * @param match that of the part, if it is a fight that the manifest lists
     * @param message a sentence that says all of the rest
     */
    public record Fault(
            String part, Change change, @Nullable String match, String message) {}

    /** What became of a part. */
    public enum Change {
        changed,
        missing,
        added
    }
}
