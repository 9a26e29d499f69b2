package effectledger.cli.command.archive;

import static java.util.Objects.requireNonNull;

import effectledger.archive.Archive;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.proof.ManifestCheckpoint;
import effectledger.cli.stack.ArchiveReading;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether to read the archive itself, or to ask a server about it. */
public final class ArchiveOptions {
    @Option(
            names = "--archive",
            paramLabel = "URL",
            order = 90,
            description = "Read this archive, with no server: a folder, or s3://bucket/prefix.")
    @Nullable
    String url;

    public boolean given() {
        return url != null;
    }

    Archive open(Session session) {
        return ArchiveReading.open(requireNonNull(url), session.environment());
    }

    /** A mistyped address holds no manifest either, and must not pass for an archive with nothing wrong in it. */
    void requireManifest(ManifestCheckpoint head, Archive archive) {
        if (head.parts() == 0 && archive.objects().size(ObjectStore.PROBE).isEmpty()) {
            throw Failure.badInput(
                    archive.objects().describe("") + " holds no archive. Give what archive.url is set to.");
        }
    }
}
