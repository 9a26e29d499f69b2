package effectledger.archive.fights;

import effectledger.archive.objects.ObjectNames;
import effectledger.archive.objects.ObjectStore;
import effectledger.engine.Chain;
import effectledger.engine.MatchState;
import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.file.FightBytes;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.state.Moment;
import effectledger.replay.state.States;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.Hash;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Puts a fight into the store as one file. */
public final class FightUpload {
    public static final String FOLDER = "fights/";

    private final ObjectStore objects;
    private final @Nullable PrivateKey key;
    private final Path drafts;

    /** @param drafts a local folder, where a file lies until it is uploaded */
    public FightUpload(ObjectStore objects, @Nullable PrivateKey key, Path drafts) {
        this.objects = objects;
        this.key = key;
        this.drafts = drafts;
    }

    /** A name that no file has had. Files lie by day, and within one in 256 folders. */
    public static String freshName(String match, long firstSeq) {
        String unique = ObjectNames.unique();
        return "%s%s/%s/%s-%s.%s"
                .formatted(
                        FOLDER,
                        LocalDate.now(ZoneOffset.UTC),
                        unique.substring(0, 2),
                        ObjectNames.hint(match),
                        unique,
                        firstSeq == 1 ? "fight" : "part");
    }

    /**
     * Writes the events from {@code firstSeq} on, checks the file, uploads it and reads it back.
     *
     * @throws DamagedFight if the source's chain is broken
     * @throws Unavailable if the store is away, or gives other bytes back
     */
    public ArchivedFile upload(Fight source, long firstSeq, String name) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(drafts), "upload", ".draft");
            try {
                ArchivedFile file = write(source, firstSeq, draft, name);
                objects.put(name, draft);
                readBack(file);
                return file;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new Unavailable("A fight cannot be written in " + drafts + ": " + e.getMessage(), e);
        }
    }

    private ArchivedFile write(Fight source, long firstSeq, Path draft, String name) throws IOException {
        Hash previous = Chain.ORIGIN;
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
            if (firstSeq == 1 && source.signature() != null) {
                // The key that made it may have been retired since.
                FightWriter.copyAsSigned(source, out);
            } else if (firstSeq == 1) {
                FightWriter.copy(source, out, key);
            } else {
                MatchState before = States.at(source, Moment.atSeq(firstSeq - 1));
                previous = before.hash();
                FightWriter.copyPart(source, before, out, key);
            }
        }
        FightBytes bytes = FightBytes.of(draft);
        Hash lastHash =
                new Hash(HexFormat.of().parseHex(FightFile.openPart(bytes).lastHash()));
        ArchivedFile file =
                new ArchivedFile(name, bytes.size(), FileChecks.sha256(bytes), firstSeq, source.lastSeq(), lastHash);
        FileChecks.checkEvents(bytes, source.match(), file, previous, event -> {});
        return file;
    }

    private void readBack(ArchivedFile file) {
        try {
            FileChecks.checkBytes(objects, file, StoredBytes.forScanning(objects, file));
        } catch (DamagedFight e) {
            throw new Unavailable("The archive did not give back what was written to it. " + e.getMessage(), e);
        }
    }
}
