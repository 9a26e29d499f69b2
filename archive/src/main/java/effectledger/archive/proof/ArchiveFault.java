package effectledger.archive.proof;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with an archive.
 *
 * @param kind of a match: {@code missing}, {@code changed}, or {@code unlisted} if only its file is left. Otherwise
 *     {@code manifest}, {@code checkpoint}, {@code signature} or {@code rules}.
 * @param message a sentence that says all but the match
 */
public record ArchiveFault(String kind, @Nullable String match, String message) {
    static ArchiveFault missing(String match, String message) {
        return new ArchiveFault("missing", match, message);
    }

    static ArchiveFault changed(String match, String message) {
        return new ArchiveFault("changed", match, message);
    }

    static ArchiveFault of(String kind, String message) {
        return new ArchiveFault(kind, null, message);
    }
}
