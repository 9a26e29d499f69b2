package effectledger.server.backend;

import effectledger.archive.Archive;
import effectledger.archive.archiving.ArchiveRun;
import effectledger.archive.erasure.Erasures;
import java.util.function.Supplier;

/**
 * What the routes need of the archive.
 *
 * @param dueWork does what is due among this instance's matches, and returns once history shows it
 */
public record ArchiveBackend(Archive archive, Supplier<ArchiveRun> dueWork, Erasures erasures) {}
