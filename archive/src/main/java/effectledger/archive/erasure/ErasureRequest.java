package effectledger.archive.erasure;

/**
 * Whom to erase.
 *
 * @param wholeMatches whether to delete the matches that cannot be redacted
 * @param dryRun whether only to say what would happen
 */
public record ErasureRequest(String player, boolean wholeMatches, boolean dryRun) {
    /** So that no log can come to name them. */
    @Override
    public String toString() {
        return "an erasure";
    }
}
