package effectledger.archive.holds;

import effectledger.archive.manifest.Manifest;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.RecordFile;
import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.BadQuestion;
import effectledger.schemas.Hold;
import effectledger.schemas.ManifestAction;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The holds of an archive. Each is a file of its own, so that releasing it leaves nothing of a player's id. Thread-safe.
 *
 * <p>A hold is written first and then noted in the manifest. Whoever deletes reads the holds, and enters the deletion only
 * if no hold has been noted since. So of a hold and a deletion that race, the one that is first in the manifest wins.
 */
public final class Holds {
    public static final int LONGEST_REASON = 1000;

    /**
     * A hold that is in force.
     *
     * @param position no part of the manifest after this one deletes what it covers
     */
    public record Placed(Hold hold, boolean isNew, long position) {}

    private final ObjectStore objects;
    private final Manifest manifest;

    public Holds(ObjectStore objects, Manifest manifest) {
        this.objects = objects;
        this.manifest = manifest;
    }

    /** A hold that is there already keeps its time and its reason. If this throws, place it again. */
    public Placed place(HoldSubject subject, @Nullable String reason) {
        if (reason != null && reason.length() > LONGEST_REASON) {
            throw new BadQuestion("A hold's reason may have at most " + LONGEST_REASON + " characters.");
        }
        Hold hold = new Hold(
                subject.isPlayer() ? null : subject.id(),
                subject.isPlayer() ? subject.id() : null,
                System.currentTimeMillis(),
                reason);
        boolean isNew = objects.create(subject.file(), RecordFile.write(hold, null));
        // Noted even if it was there: whoever wrote it may have died before they could.
        long position = note(ManifestAction.held, subject);
        Hold inForce = isNew
                ? hold
                : read(subject.file()).orElseThrow(() -> new Unavailable("The hold was released meanwhile."));
        return new Placed(inForce, isNew, position);
    }

    /** The hold that was released; empty if there was none. */
    public Optional<Hold> release(HoldSubject subject) {
        Optional<Hold> hold = read(subject.file());
        if (hold.isPresent()) {
            // The note comes first, so that no hold ever goes without one.
            note(ManifestAction.released, subject);
            objects.delete(subject.file());
        }
        return hold;
    }

    /** One listing, and no file is read. To delete by it, fix the position in the manifest before calling this. */
    public HeldNow now() {
        return new HeldNow(objects.list(HoldSubject.FOLDER, "").collect(Collectors.toUnmodifiableSet()));
    }

    /** Oldest first. */
    public List<Hold> all() {
        return objects.list(HoldSubject.FOLDER, "")
                .flatMap(file -> read(file).stream())
                .sorted(Comparator.comparingLong(Hold::getPlacedAt))
                .toList();
    }

    private long note(ManifestAction action, HoldSubject subject) {
        return manifest.append(List.of(ManifestEntries.note(action, subject.onRecord())))
                .number();
    }

    private Optional<Hold> read(String file) {
        return objects.get(file).map(bytes -> RecordFile.read(objects.describe(file), bytes, new Hold())
                .record());
    }
}
