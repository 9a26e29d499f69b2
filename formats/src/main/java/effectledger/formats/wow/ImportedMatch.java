package effectledger.formats.wow;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One command file that an import wrote.
 *
 * @param title the encounter's name, {@code Arena} and its kind, or {@code Combat} outside any marked fight
 * @param outcome {@code won} or {@code lost}, if the log says
 */
public record ImportedMatch(
        String match,
        String title,
        @Nullable String outcome,
        Path file,
        long commands,
        int actors,
        long durationMicros) {}
