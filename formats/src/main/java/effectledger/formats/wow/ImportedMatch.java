package effectledger.formats.wow;

import java.nio.file.Path;

/**
 * One command file that an import wrote.
 *
 * @param title the encounter's name, {@code Arena} and its kind, or {@code Combat} outside any marked fight
 */
public record ImportedMatch(String match, String title, Path file, long commands, int actors, long durationMicros) {}
