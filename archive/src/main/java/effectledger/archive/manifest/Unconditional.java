package effectledger.archive.manifest;

import effectledger.schemas.ManifestEntry;
import java.util.List;

/** Entries that hold whatever came before them. */
record Unconditional(List<ManifestEntry> entries) implements Proposal {
    @Override
    public void see(ManifestEntry later) {}
}
