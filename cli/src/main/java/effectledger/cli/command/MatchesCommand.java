package effectledger.cli.command;

import effectledger.cli.Session;
import effectledger.cli.print.Listing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "matches",
        description = "List the server's matches, newest first.",
        footer = {"  ledger matches --player p-2002", "  ledger matches --since 2026-01-31 --rules-version 1.1 --json"})
final class MatchesCommand extends ListCommand {
    @Mixin
    MatchFilters filters = new MatchFilters();

    @Option(names = "--search", paramLabel = "TEXT", description = "Only those with this in their id.")
    @Nullable
    String search;

    MatchesCommand(Session session) {
        super(session);
    }

    @Override
    int run() {
        return list(Listing.MATCHES, filters.query().with("search", search));
    }
}
