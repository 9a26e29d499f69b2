package effectledger.archive.manifest;

import effectledger.schemas.ManifestEntry;
import java.util.List;

/** Entries that a writer wants in the manifest, depending on what others have entered meanwhile. */
public interface Proposal {
    /** Is shown, in order, each entry that the writer did not know of. */
    void see(ManifestEntry later);

    /** What to enter after all that it has seen. May be asked again after it has seen more. */
    List<ManifestEntry> entries();
}
