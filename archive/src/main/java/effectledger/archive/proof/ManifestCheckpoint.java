package effectledger.archive.proof;

import effectledger.archive.manifest.Head;
import effectledger.engine.Chain;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The head of the manifest at some time, to be kept where the archive's keepers cannot change it.
 *
 * @param parts how many the manifest had
 * @param hash the SHA-256 of the last one's file, in hex
 * @param writtenAt when that part says it was written; null if there was none. It is for people, and is not checked.
 */
public record ManifestCheckpoint(
        long parts, String hash, @Nullable String writtenAt) {
    /** They travel in a query. */
    public static final int MOST_AT_ONCE = 50;

    private static final Pattern TEXT =
            Pattern.compile("(?:checkpoint\\s+)?(\\d{1,12}):(\\p{XDigit}{64})(?:\\s+(\\S+))?");

    public static ManifestCheckpoint of(Head head) {
        return new ManifestCheckpoint(
                head.number(),
                Chain.hex(head.hash()),
                head.number() == 0
                        ? null
                        : Instant.ofEpochMilli(head.writtenAt()).toString());
    }

    /** Reads a {@link #line} or a {@link #brief}. */
    public static Optional<ManifestCheckpoint> parse(String text) {
        return Optional.of(TEXT.matcher(text.strip()))
                .filter(Matcher::matches)
                .map(found -> new ManifestCheckpoint(
                        Long.parseLong(found.group(1)), found.group(2).toLowerCase(Locale.ROOT), found.group(3)));
    }

    public String brief() {
        return parts + ":" + hash;
    }

    public String line() {
        return "checkpoint " + brief() + (writtenAt == null ? "" : " " + writtenAt);
    }
}
