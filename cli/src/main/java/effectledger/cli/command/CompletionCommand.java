package effectledger.cli.command;

import effectledger.cli.Failure;
import effectledger.cli.Session;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print the completion script for bash and zsh.",
        footer = "  source <(ledger completion)")
final class CompletionCommand extends Subcommand {
    CompletionCommand(Session session) {
        super(session);
    }

    @Override
    int run() {
        terminal.verbatim(AutoComplete.bash("ledger", LedgerCommand.parser(session)));
        return Failure.NONE;
    }
}
