package effectledger.server.backend;

import effectledger.archive.Archive;
import effectledger.archive.archiving.ArchiveRun;
import effectledger.archive.erasure.Erasures;
import effectledger.projections.history.ArchivingState;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the routes need of the archive.
 *
 * @param dueWork does what is due among this instance's matches, and returns once history shows it
 * @param history null if this instance does not have that role
 */
public record ArchiveBackend(
        Archive archive,
        Supplier<ArchiveRun> dueWork,
        Erasures erasures,
        @Nullable ArchivingState history) {}
