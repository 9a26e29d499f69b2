package effectledger.cli.command.archive;

import effectledger.archive.erasure.ErasureReport;
import effectledger.archive.erasure.ErasureRequest;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Document;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "erase",
        description = {
            "Erase a player's id and their spawns' meta, for good.",
            "Hashes, signatures and the manifest still verify. It exits with 1 if a match still names them, and can be"
                    + " run again at any time."
        },
        footer = {"  ledger erase --player p-2002 --dry-run", "  ledger erase --player p-2002 --whole-matches"})
public final class EraseCommand extends Subcommand {
    @Option(names = "--player", required = true, paramLabel = "P", description = "The player's id, exactly.")
    String player = "";

    @Option(
            names = "--whole-matches",
            description = "Delete the matches that cannot be redacted. Their other players lose them too.")
    boolean wholeMatches;

    @Option(names = "--dry-run", description = "Change nothing: show what would be done.")
    boolean dryRun;

    @Mixin
    ServerOptions remote = new ServerOptions();

    public EraseCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        if (player.isEmpty()) {
            throw Failure.badInput("--player is empty. Give the id that the player's spawns carry.");
        }
        Document<ErasureReport> report = remote.server(session)
                .unhurried()
                .postJson("/v1/erasures", new ErasureRequest(player, wholeMatches, dryRun), ErasureReport.class);
        print(report, new ErasureText(terminal)::print);
        return report.value().complete() ? Failure.NONE : Failure.CHECK_FAILED;
    }
}
