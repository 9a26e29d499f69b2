package effectledger.formats.wow;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * The time at the start of a line.
 *
 * @param local what the player's clock showed
 * @param millis since 1970 UTC if the line gives a year; if not, only differences between two mean anything
 */
record LogTime(LocalDateTime local, long millis, boolean dated) {
    /** For a match's id: {@code 20240728-143853}, or {@code 0206-003914} with no year. */
    String compact() {
        return DateTimeFormatter.ofPattern(dated ? "uuuuMMdd-HHmmss" : "MMdd-HHmmss", Locale.ROOT)
                .format(local);
    }
}
