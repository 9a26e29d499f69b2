package effectledger.cli.command.ask;

import effectledger.cli.print.Listing;
import effectledger.cli.terminal.Session;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "matches",
        description = "List the server's matches, newest first.",
        footer = {
            "  ledger matches --player p-2002",
            "  ledger matches --status ended --meta map=Docks",
            "  ledger matches --since 2026-01-31 --rules-version 1.1 --json"
        })
public final class MatchesCommand extends ListCommand {
    @Mixin
    MatchFilters filters = new MatchFilters();

    public MatchesCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        return filters.player == null
                ? list(Listing.MATCHES, filters.query())
                : list(Listing.MATCHES_OF_PLAYER, filters.query());
    }
}
