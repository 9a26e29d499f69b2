package effectledger.projections.history;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * What other threads may ask of one task.
 *
 * @param manifest null if there is no archive
 */
record HeldPartition(
        PartitionStore stored,
        ResultWriter results,
        @Nullable ManifestPosition manifest) {
    /** Whether it lacks no match that only the archive has. */
    boolean isWhole() {
        return manifest == null || manifest.isWhole();
    }

    boolean isCurrent() {
        return manifest != null && manifest.isCurrent();
    }

    /** For one that {@link #isCurrent}. */
    ManifestPosition position() {
        return requireNonNull(manifest);
    }
}
