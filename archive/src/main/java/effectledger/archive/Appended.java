package effectledger.archive;

import effectledger.schemas.ManifestEntry;
import java.util.List;

/**
 * What came of entering a batch.
 *
 * @param position a part of the manifest up to which a reader sees all that was entered, or that outdated it
 * @param outdated those that were left out. Look at their matches again, as of {@code position} or later.
 */
public record Appended(long position, List<ManifestEntry> entered, List<ManifestEntry> outdated) {}
