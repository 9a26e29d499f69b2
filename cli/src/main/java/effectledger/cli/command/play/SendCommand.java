package effectledger.cli.command.play;

import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.print.Cells;
import effectledger.cli.send.Delivery;
import effectledger.cli.send.Delivery.Delivered;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.TextTable;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.Document;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "send",
        description = {
            "Publish the rules, send commands, and return once they can be read back.",
            "Nothing is sent unless every line is sound. Sending again is harmless. Exits with 1 if a match holds other"
                    + " commands than the file's, or the ledger rejects one."
        },
        footer = {
            "  ledger send examples/arena/duel.jsonl --rules examples/arena/rules.yaml",
            "  ledger send raid/*.jsonl --rules raid/rules.yaml --json"
        })
public final class SendCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "COMMANDS", arity = "1..*", description = "A file of commands, JSON Lines.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--rules",
            paramLabel = "RULES",
            description = "A rules file to publish. Without it, each new match needs a start of its own.")
    @Nullable
    Path rulesFile;

    @Mixin
    ServerOptions remote = new ServerOptions();

    public SendCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        Rules rules = rulesFile == null ? null : RulesReader.read(rulesFile).rules();
        List<Delivered> matches = new Delivery(remote.server(session), terminal, files, rules).make();
        try (TextTable table =
                new TextTable(terminal, "MATCH", ">COMMANDS", ">SENT", "STATUS", ">EVENTS", "LAST HASH")) {
            printEach(
                    matches.stream().map(Document::of),
                    match -> table.row(
                            match.match(),
                            Cells.text(match.commands()),
                            Cells.text(match.sent()),
                            match.status(),
                            Cells.text(match.seq()),
                            match.hash()));
        }
        if (matches.stream().allMatch(match -> match.sent() == 0)) {
            terminal.note("The ledger already held all of these commands. Nothing was sent.");
        }
        return Failure.NONE;
    }
}
