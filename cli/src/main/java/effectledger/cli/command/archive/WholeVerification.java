package effectledger.cli.command.archive;

import effectledger.archive.Archive;
import effectledger.archive.proof.ArchiveVerdict;
import effectledger.archive.proof.ArchiveVerification;
import effectledger.archive.proof.ManifestCheckpoint;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.file.SigningKeys;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the work of {@code verify --all}. */
public final class WholeVerification {
    @Option(names = "--all", description = "Verify the archive: its manifest, and every match that it lists.")
    boolean all;

    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            description =
                    "With --all: what \"ledger checkpoint\" printed earlier. The manifest must only have grown since.")
    List<Path> checkpointFiles = new ArrayList<>();

    @Mixin
    ArchiveOptions direct = new ArchiveOptions();

    /** Whether it is the whole archive that is to be verified. */
    public boolean asked() {
        if (!all && (direct.given() || !checkpointFiles.isEmpty())) {
            throw Failure.badInput(
                    (direct.given() ? "--archive" : "--checkpoint") + " is for the whole archive. Give it with --all.");
        }
        return all;
    }

    public Document<ArchiveVerdict> run(Session session, ServerOptions remote, List<PublicKey> keys) {
        List<ManifestCheckpoint> checkpoints = CheckpointFiles.read(checkpointFiles);
        if (!direct.given()) {
            Parameters query = Parameters.of(Map.of(
                    "checkpoint",
                            checkpoints.stream().map(ManifestCheckpoint::brief).toList(),
                    "key", keys.stream().map(SigningKeys::text).toList()));
            return remote.server(session).unhurried().get("/v1/verify", query, ArchiveVerdict.class);
        }
        try (Archive archive = direct.open(session)) {
            ArchiveVerdict verdict = new ArchiveVerification(archive, checkpoints, keys).run();
            if (verdict.ok()) {
                direct.requireManifest(verdict.head(), archive);
            }
            return Document.of(verdict);
        }
    }
}
