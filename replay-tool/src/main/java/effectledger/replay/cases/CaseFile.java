package effectledger.replay.cases;

import effectledger.formats.source.Wording;
import effectledger.replay.DamagedFight;
import effectledger.replay.cases.CaseVerdict.Change;
import effectledger.replay.cases.CaseVerdict.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A case, unpacked and held against its manifest. Its fights are on disk until it is closed. */
public final class CaseFile implements AutoCloseable {
    private static final byte[] ZIP_MAGIC = {'P', 'K', 3, 4};
    private static final int LARGEST_MANIFEST = 4 << 20;
    private static final int LARGEST_SIGNATURE = 1 << 10;

    /** Fights are packed already, so a case that unpacks to much more than its size was not written as one. */
    private static final int MOST_GROWTH = 20;

    private static final long LEAST_ROOM_BYTES = 16 << 20;

    private final Scratch scratch;
    private long roomBytes;

    final Path path;
    final byte[] manifestBytes;
    final Manifest manifest;
    final byte @Nullable [] signature;
    final List<Fault> faults = new ArrayList<>();
    final Map<Manifest.Listed, Path> fights = new LinkedHashMap<>();

    private CaseFile(Path path, ZipFile zip, Scratch scratch) throws IOException {
        this.path = path;
        this.scratch = scratch;
        roomBytes = LEAST_ROOM_BYTES + MOST_GROWTH * Files.size(path);
        byte[] found = read(zip, Manifest.NAME, LARGEST_MANIFEST);
        if (found == null) {
            throw new DamagedFight(path + ": its " + Manifest.NAME + " is missing, so it is not a whole case.");
        }
        manifestBytes = found;
        manifest = Manifest.parse(path, found);
        signature = read(zip, Manifest.SIGNATURE, LARGEST_SIGNATURE);
        unpack(zip, Manifest.SUMMARY, null, manifest.summarySha256());
        for (Manifest.Listed listed : manifest.fights()) {
            Path file = unpack(zip, listed.file(), listed.match(), listed.sha256());
            if (file != null) {
                fights.put(listed, file);
            }
        }
        findAdditions(zip);
    }

    /** Whether a file is meant as a case: by its name, or by being a ZIP file. */
    public static boolean isCase(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return hasItsName(path);
        }
        try (InputStream in = Files.newInputStream(path)) {
            return hasItsName(path) || Arrays.equals(in.readNBytes(ZIP_MAGIC.length), ZIP_MAGIC);
        }
    }

    public static boolean hasItsName(Path path) {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".case");
    }

    /**
     * Unpacks a case. One whose parts differ from its manifest still opens.
     *
     * @throws DamagedFight if not even its manifest can be read
     */
    public static CaseFile open(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new DamagedFight(path + (Files.exists(path) ? ": is not a file." : ": there is no such file."));
        }
        Scratch scratch = new Scratch();
        CaseFile opened = null;
        try (ZipFile zip = new ZipFile(path.toFile())) {
            opened = new CaseFile(path, zip, scratch);
            return opened;
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw new DamagedFight(
                    path + ": the file is cut off or damaged, or is not a case. Copy it again, or make one with"
                            + " `ledger export --player P --out X.case`.",
                    e);
        } finally {
            if (opened == null) {
                scratch.close();
            }
        }
    }

    public String player() {
        return manifest.player();
    }

    /**
     * The files of its fights.
     *
     * @throws DamagedFight if any part is not as the manifest has it
     */
    public List<Path> wholeFights() {
        if (!faults.isEmpty()) {
            throw new DamagedFight(path + ": the case is not as it was exported. Run verify on it.\n"
                    + faults.stream().map(Fault::message).collect(Collectors.joining("\n")));
        }
        return List.copyOf(fights.values());
    }

    @Override
    public void close() {
        scratch.close();
    }

    /** Null for a part that is missing or cannot be unpacked. */
    private @Nullable Path unpack(ZipFile zip, String part, @Nullable String match, String sha256) throws IOException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null || entry.isDirectory()) {
            fault(part, Change.missing, match, "is missing");
            return null;
        }
        Path file = scratch.newFile();
        try (InputStream in = zip.getInputStream(entry);
                OutputStream out = Files.newOutputStream(file)) {
            roomBytes -= IOUtils.copyLarge(in, out, 0, roomBytes + 1);
        } catch (ZipException | EOFException e) {
            roomBytes -= Files.exists(file) ? Files.size(file) : 0;
            fault(part, Change.changed, match, "was changed, and cannot be unpacked");
            return null;
        }
        if (roomBytes < 0) {
            throw new DamagedFight("%s: with %s it unpacks to over %d times its size, which no case does."
                    .formatted(path, Wording.quote(part), MOST_GROWTH));
        }
        if (!Manifest.sha256(file).equals(sha256)) {
            fault(part, Change.changed, match, "was changed");
        }
        return file;
    }

    /** A second part of one name is an addition too: another program might show that one. */
    private void findAdditions(ZipFile zip) {
        Set<String> awaited = new HashSet<>(Set.of(Manifest.NAME, Manifest.SIGNATURE, Manifest.SUMMARY));
        manifest.fights().forEach(listed -> awaited.add(listed.file()));
        List<String> added = new ArrayList<>();
        zip.stream()
                .filter(entry -> !entry.isDirectory() || entry.getSize() > 0)
                .map(ZipEntry::getName)
                .forEachOrdered(name -> {
                    if (!awaited.remove(name)) {
                        added.add(name);
                    }
                });
        if (added.size() > Manifest.MOST_FIGHTS) {
            throw new DamagedFight(path + ": more files were added to it than a case may hold.");
        }
        added.forEach(name -> fault(name, Change.added, null, "was added"));
    }

    private void fault(String part, Change change, @Nullable String match, String what) {
        String which = match == null ? "" : ", the fight of the match " + Wording.quote(match) + ",";
        faults.add(new Fault(part, change, match, Wording.printable(part) + which + " " + what + "."));
    }

    private static byte @Nullable [] read(ZipFile zip, String part, int mostBytes) throws IOException {
        ZipEntry entry = zip.getEntry(part);
        if (entry == null) {
            return null;
        }
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] bytes = in.readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                throw new ZipException(part + " is too large");
            }
            return bytes;
        }
    }
}
