package effectledger.archive;

import static java.util.Objects.requireNonNull;

import effectledger.archive.fights.FightUpload;
import effectledger.archive.fights.StoredFights;
import effectledger.archive.holds.Holds;
import effectledger.archive.manifest.Head;
import effectledger.archive.manifest.Manifest;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.archive.manifest.UnlessOutdated;
import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.ObjectStores;
import effectledger.archive.objects.RecordFile;
import effectledger.engine.Rulebook;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.file.SigningKeys;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.ArchivedRules;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fights in an object store, and the manifest that says which. A match is archived in two steps: {@link #upload} its
 * events, then {@link #enter} the file. Only the entry counts. Thread-safe.
 *
 * <p>Any method throws {@link Unavailable} while the store is away, and {@link DamagedArchive} if the manifest is broken.
 */
public final class Archive implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Archive.class);

    /** How long a file that another has replaced stays, for the questions that are reading it. */
    private static final Duration READERS_GRACE = Duration.ofMinutes(1);

    private final ObjectStore objects;
    private final Manifest manifest;
    private final Holds holds;
    private final StoredFights fights;
    private final @Nullable FightUpload upload;
    private final PendingUploads pending;
    private final DroppedFiles dropped;

    private Archive(ObjectStore objects, @Nullable PrivateKey key, @Nullable Path drafts) {
        this.objects = objects;
        this.manifest = new Manifest(objects, key);
        this.holds = new Holds(objects, manifest);
        this.fights = new StoredFights(objects);
        this.upload = drafts == null ? null : new FightUpload(objects, key, drafts);
        this.pending = new PendingUploads(objects, manifest);
        this.dropped = new DroppedFiles(objects, manifest);
    }

    /**
     * Opens an archive for writing, even while its store is away.
     *
     * @param drafts a local folder of this process's own. What a crash left there is deleted.
     * @throws BadSetup if the key or the store will not do
     */
    public static Archive open(ArchiveSettings settings, Path drafts) {
        PrivateKey key = settings.key().map(Archive::readKey).orElse(null);
        empty(drafts);
        ObjectStore objects = ObjectStores.made(settings);
        try {
            objects.checkWritable();
        } catch (Unavailable e) {
            LOG.warn("{} Archiving waits until it can.", e.getMessage());
        } catch (BadSetup e) {
            objects.close();
            throw e;
        }
        return over(objects, key, drafts);
    }

    /** Opens an archive that is only to be read. It needs neither the key nor the right to write. */
    public static Archive reading(ArchiveSettings settings) {
        return new Archive(ObjectStores.existing(settings), null, null);
    }

    /** Opens an archive to read it and to add to its manifest, as a rebuild does. It uploads nothing. */
    public static Archive forManifest(ArchiveSettings settings) {
        return new Archive(
                ObjectStores.existing(settings),
                settings.key().map(Archive::readKey).orElse(null),
                null);
    }

    public static Archive over(ObjectStore objects, @Nullable PrivateKey key, Path drafts) {
        return new Archive(objects, key, drafts);
    }

    public ObjectStore objects() {
        return objects;
    }

    public Manifest manifest() {
        return manifest;
    }

    public Holds holds() {
        return holds;
    }

    /**
     * Stores a fight's events from {@code firstSeq} on, under a fresh name, and reads them back. From 1, that is an
     * ordinary fight file; from the start of a later command, a part.
     *
     * @throws DamagedFight if the source's chain is broken
     */
    public ArchivedFile upload(Fight source, long firstSeq) {
        String name = FightUpload.freshName(source.match(), firstSeq);
        pending.begin(name);
        return requireNonNull(upload, "This archive was opened for reading.").upload(source, firstSeq, name);
    }

    /**
     * Enters a batch as one part of the manifest, but for the entries that are {@link UnlessOutdated outdated}, whose
     * uploads are deleted. If this throws, the batch may have been entered; entering it again is safe.
     *
     * @param since the position in the manifest as of which the caller knows these matches, and read the holds
     */
    public Appended enter(long since, List<ManifestEntry> entries) {
        UnlessOutdated proposal = new UnlessOutdated(entries);
        Head head = manifest.append(Math.min(since, PendingUploads.earliest(pending.in(entries))), proposal);
        Appended appended = new Appended(head.number(), proposal.entries(), proposal.outdated());
        try {
            appended.entered().stream().filter(ManifestEntries::destroys).forEach(dropped::delete);
            pending.entered(pending.in(appended.entered()));
            pending.giveUp(pending.in(appended.outdated()));
        } catch (Unavailable e) {
            LOG.warn("Some files are left for the next sweep: {}", e.getMessage());
        }
        return appended;
    }

    /** A match that is not deleted. It is read in ranges, as it is asked; a {@link DamagedFight} comes then too. */
    public Fight fight(ArchivedMatch match) {
        return fights.open(match);
    }

    /** What has been fetched from the store for {@link #fight}. */
    public long fetchedBytes() {
        return fights.fetchedBytes();
    }

    /** Verifies a match that is not deleted, past every cache. */
    public Verdict verify(ArchivedMatch match, Verification verification) {
        return fights.verify(match, verification);
    }

    /** Stores a version of the rules, as published now. */
    public ArchivedRules uploadRules(Rules rules) {
        String hash = Rulebook.hashOf(rules);
        ArchivedRules stored = new ArchivedRules(
                hash, rules.getName(), rules.getVersion(), System.currentTimeMillis(), "rules/" + hash + ".avro");
        objects.create(stored.getFile(), RecordFile.write(rules, null));
        rules(stored);
        return stored;
    }

    public Rules rules(ArchivedRules stored) {
        String name = objects.describe(stored.getFile());
        byte[] bytes = objects.get(stored.getFile()).orElseThrow(() -> new DamagedArchive(name + " is missing."));
        Rules rules = RecordFile.read(name, bytes, new Rules()).record();
        if (!Rulebook.hashOf(rules).equals(stored.getHash())) {
            throw new DamagedArchive(name + " holds other rules than were archived.");
        }
        return rules;
    }

    /** Deletes the files that nothing needs, once nobody can still be reading or writing them. */
    public void sweep() {
        sweep(READERS_GRACE, PendingUploads.LONGEST_UPLOAD);
    }

    /** As {@link #sweep()}, with another patience. With none, uploads that are under way fail and are made again. */
    public void sweep(Duration grace) {
        sweep(grace, grace);
    }

    private void sweep(Duration forReaders, Duration forWriters) {
        Instant now = Instant.now();
        // With no patience, not even another instance's clock may spare a file.
        Instant ahead = now.plus(Duration.ofDays(1));
        pending.sweep(forWriters.isZero() ? ahead : now.minus(forWriters));
        dropped.sweep(forReaders.isZero() ? ahead : now.minus(forReaders));
        objects.dropUnfinished(now.minus(forWriters));
    }

    private static PrivateKey readKey(Path file) {
        try {
            return SigningKeys.readPrivate(file);
        } catch (BadQuestion | UncheckedIOException e) {
            throw new BadSetup("archive.key: " + e.getMessage(), e);
        }
    }

    private static void empty(Path drafts) {
        try {
            PathUtils.cleanDirectory(Files.createDirectories(drafts));
        } catch (IOException e) {
            throw new BadSetup("The folder " + drafts + " cannot be written to.", e);
        }
    }

    @Override
    public void close() {
        objects.close();
    }
}
