package effectledger.cli.command;

import effectledger.cli.Session;
import effectledger.cli.print.Listing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "findings",
        description = "List what games claimed that the rules do not bear out.",
        footer = {"  ledger findings --player p-2002", "  ledger findings --match cheating --json"})
final class FindingsCommand extends ListCommand {
    @Mixin
    MatchFilters filters = new MatchFilters();

    @Option(names = "--match", paramLabel = "MATCH", description = "Only those of this match.")
    @Nullable
    String match;

    FindingsCommand(Session session) {
        super(session);
    }

    @Override
    int run() {
        return list(Listing.FINDINGS, filters.query().with("match", match));
    }
}
