package effectledger.archive;

import effectledger.archive.fights.FightUpload;
import effectledger.archive.manifest.Manifest;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.Proposal;
import effectledger.archive.objects.ObjectNames;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.RecordFile;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.PendingUpload;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Uploads that the manifest does not have yet. Each leaves a note in the store first, so that one which a crash cut off
 * is found without listing the fights. It is given up in the manifest before its file is deleted: a writer that was
 * only slow can then no longer enter it.
 */
final class PendingUploads {
    /** For this long a writer may still be sending a file that was given up, so the note is kept to delete it again. */
    static final Duration LONGEST_UPLOAD = Duration.ofHours(1);

    private static final String FOLDER = "pending/";
    private static final int MOST_AT_ONCE = 1000;

    private final ObjectStore objects;
    private final Manifest manifest;
    private final Map<String, PendingUpload> ours = new ConcurrentHashMap<>();

    PendingUploads(ObjectStore objects, Manifest manifest) {
        this.objects = objects;
        this.manifest = manifest;
    }

    void begin(String file) {
        PendingUpload upload = new PendingUpload(file, manifest.head().number(), System.currentTimeMillis());
        objects.put(noteOf(upload), RecordFile.write(upload, null));
        ours.put(file, upload);
    }

    /** This process's uploads that those entries name. */
    List<PendingUpload> in(List<ManifestEntry> entries) {
        return entries.stream()
                .flatMap(entry -> ManifestEntries.files(entry).stream())
                .flatMap(file -> Stream.ofNullable(ours.get(file)))
                .toList();
    }

    /** Forgets uploads that the manifest now has. */
    void entered(List<PendingUpload> uploads) {
        uploads.forEach(this::forget);
    }

    /** Deletes uploads that are over, unless the manifest has them after all. */
    void giveUp(List<PendingUpload> uploads) {
        settle(uploads);
        uploads.forEach(this::forget);
    }

    /** Gives up anyone's uploads that began by then. */
    void sweep(Instant begunBy) {
        long surelyOver = System.currentTimeMillis() - LONGEST_UPLOAD.toMillis();
        ours.values()
                .removeIf(upload ->
                        upload.getBegunAt() < surelyOver - Duration.ofDays(1).toMillis());
        List<String> notes = List.of();
        do {
            String after = notes.isEmpty() ? "" : notes.get(notes.size() - 1);
            try (Stream<String> names = objects.list(FOLDER, after)) {
                // Names begin with the time, so the young are never read.
                notes = names.takeWhile(name -> name.compareTo(stamp(begunBy.toEpochMilli() + 1)) < 0)
                        .limit(MOST_AT_ONCE)
                        .toList();
            }
            List<PendingUpload> uploads =
                    notes.stream().flatMap(name -> read(name).stream()).toList();
            Set<String> entered = settle(uploads);
            uploads.stream()
                    .filter(upload -> entered.contains(upload.getFile()) || upload.getBegunAt() <= surelyOver)
                    .forEach(upload -> objects.delete(noteOf(upload)));
        } while (notes.size() == MOST_AT_ONCE);
    }

    static long earliest(List<PendingUpload> uploads) {
        return uploads.stream().mapToLong(PendingUpload::getPosition).min().orElse(Long.MAX_VALUE);
    }

    /** Deletes the files that were never entered, and returns the others. */
    private Set<String> settle(List<PendingUpload> uploads) {
        if (uploads.isEmpty()) {
            return Set.of();
        }
        Abandonment abandonment = new Abandonment(uploads);
        manifest.append(earliest(uploads), abandonment);
        uploads.stream()
                .map(PendingUpload::getFile)
                .filter(file -> !abandonment.entered.contains(file) && file.startsWith(FightUpload.FOLDER))
                .forEach(objects::delete);
        return abandonment.entered;
    }

    private Optional<PendingUpload> read(String note) {
        return objects.get(note).map(bytes -> RecordFile.read(objects.describe(note), bytes, new PendingUpload())
                .record());
    }

    private void forget(PendingUpload upload) {
        ours.remove(upload.getFile());
        objects.delete(noteOf(upload));
    }

    private static String noteOf(PendingUpload upload) {
        return stamp(upload.getBegunAt()) + "-" + ObjectNames.digest(upload.getFile()) + ".avro";
    }

    private static String stamp(long millis) {
        return String.format(Locale.ROOT, "%s%015d", FOLDER, millis);
    }

    /** Gives up those of some uploads that no entry has named. */
    private static final class Abandonment implements Proposal {
        private final Set<String> unnamed = new TreeSet<>();
        final Set<String> entered = new HashSet<>();

        Abandonment(List<PendingUpload> uploads) {
            uploads.forEach(upload -> unnamed.add(upload.getFile()));
        }

        @Override
        public void see(ManifestEntry later) {
            for (String file : ManifestEntries.files(later)) {
                if (unnamed.remove(file)) {
                    entered.add(file);
                }
            }
            later.getDropped().forEach(unnamed::remove);
        }

        @Override
        public List<ManifestEntry> entries() {
            return unnamed.isEmpty() ? List.of() : List.of(ManifestEntries.abandoned(List.copyOf(unnamed)));
        }
    }
}
