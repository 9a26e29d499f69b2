package effectledger.cli.command.archive;

import effectledger.archive.Archive;
import effectledger.archive.proof.ManifestCheckpoint;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "checkpoint",
        description = {
            "Print the head of the archive's manifest, to keep elsewhere.",
            "With it, \"ledger verify --all\" can show later that nothing archived by now was dropped or rewritten."
        },
        footer = {"  ledger checkpoint  > monday.checkpoint", "  ledger checkpoint --archive s3://fights/eu"})
public final class CheckpointCommand extends Subcommand {
    @Mixin
    ArchiveOptions direct = new ArchiveOptions();

    @Mixin
    ServerOptions remote = new ServerOptions();

    public CheckpointCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        Document<ManifestCheckpoint> checkpoint = direct.given()
                ? Document.of(read())
                : remote.server(session).get("/v1/checkpoint", Parameters.none(), ManifestCheckpoint.class);
        print(checkpoint, head -> terminal.line(head.line()));
        if (checkpoint.value().parts() == 0) {
            terminal.note("Nothing has been archived yet, so this checkpoint vouches for nothing.");
        }
        return Failure.NONE;
    }

    private ManifestCheckpoint read() {
        try (Archive archive = direct.open(session)) {
            ManifestCheckpoint head = ManifestCheckpoint.of(archive.manifest().head());
            direct.requireManifest(head, archive);
            return head;
        }
    }
}
