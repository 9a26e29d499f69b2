package effectledger.archive.manifest;

import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import java.util.stream.Stream;

/**
 * What the manifest says of each match, as of its head. It reads every part twice, and keeps only where each match's
 * last entry is: at most 48 bytes a match. For one thread, and not for everyday work.
 */
public final class ManifestFold {
    private final Manifest manifest;
    private final long position;
    private final MatchTable lastPart = new MatchTable(1);

    private ManifestFold(Manifest manifest) {
        this.manifest = manifest;
        this.position = manifest.head().number();
    }

    public static ManifestFold of(Manifest manifest) {
        ManifestFold fold = new ManifestFold(manifest);
        manifest.between(0, fold.position).forEachOrdered(fold::note);
        return fold;
    }

    /** The last part that it covers. */
    public long position() {
        return position;
    }

    /** The last entry of each match, deleted ones too, in the manifest's order. */
    public Stream<ManifestEntry> matches() {
        return manifest.between(0, position)
                .flatMap(part -> part.getEntries().stream().filter(entry -> isLast(entry, part)));
    }

    private void note(ManifestPart part) {
        for (ManifestEntry entry : part.getEntries()) {
            ArchivedMatch match = entry.getMatch();
            if (match != null) {
                lastPart.put(match.getMatch(), part.getNumber());
            }
        }
    }

    private boolean isLast(ManifestEntry entry, ManifestPart part) {
        ArchivedMatch match = entry.getMatch();
        return match != null && lastPart.get(match.getMatch())[0] == part.getNumber();
    }
}
