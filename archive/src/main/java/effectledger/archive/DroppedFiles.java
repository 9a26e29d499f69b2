package effectledger.archive;

import static java.nio.charset.StandardCharsets.US_ASCII;

import effectledger.archive.fights.FightUpload;
import effectledger.archive.manifest.Manifest;
import effectledger.archive.objects.ObjectStore;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import java.time.Instant;
import java.util.Iterator;

/**
 * Deletes the files that the manifest has dropped. The entry comes first, so a crash leaves a file too many and never
 * one too few. How far this has come is kept in the store; several instances at it only repeat each other.
 */
final class DroppedFiles {
    private static final String POSITION = "swept.txt";
    private static final int PARTS_BETWEEN_NOTES = 1000;

    private final ObjectStore objects;
    private final Manifest manifest;

    DroppedFiles(ObjectStore objects, Manifest manifest) {
        this.objects = objects;
        this.manifest = manifest;
    }

    void delete(ManifestEntry entry) {
        entry.getDropped().stream()
                .filter(name -> name.startsWith(FightUpload.FOLDER))
                .forEach(objects::delete);
    }

    /** Goes on through the parts that were written by then. */
    void sweep(Instant writtenBy) {
        long noted = position();
        long reached = noted;
        for (Iterator<ManifestPart> parts = manifest.after(noted).iterator(); parts.hasNext(); ) {
            ManifestPart part = parts.next();
            if (Instant.ofEpochMilli(part.getWrittenAt()).isAfter(writtenBy)) {
                break;
            }
            part.getEntries().forEach(this::delete);
            reached = part.getNumber();
            if (reached % PARTS_BETWEEN_NOTES == 0) {
                note(reached);
            }
        }
        if (reached > noted) {
            note(reached);
        }
    }

    /** Starting over is always safe, so that is what a damaged note leads to. */
    private long position() {
        return objects.get(POSITION)
                .map(bytes -> new String(bytes, US_ASCII).strip())
                .filter(text -> text.matches("\\d{1,12}"))
                .map(Long::parseLong)
                .filter(position -> position <= manifest.head().number())
                .orElse(0L);
    }

    private void note(long position) {
        objects.put(POSITION, (position + "\n").getBytes(US_ASCII));
    }
}
