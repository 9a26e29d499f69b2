package effectledger.cli.command.ask;

import effectledger.cli.print.Listing;
import effectledger.cli.terminal.Session;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "findings",
        description = "List what games claimed that the rules do not bear out.",
        footer = {
            "  ledger findings --suspect p-2002",
            "  ledger findings --player p-1001 --kind mismatch",
            "  ledger findings --match cheating --json"
        })
public final class FindingsCommand extends ListCommand {
    @Mixin
    MatchFilters filters = new MatchFilters();

    @Option(names = "--match", paramLabel = "MATCH", description = "Only those of this match.")
    @Nullable
    String match;

    @Option(names = "--suspect", paramLabel = "P", description = "Only those that are due to this player id or actor.")
    @Nullable
    String suspect;

    @Option(names = "--kind", paramLabel = "KIND", description = "Only those of this kind, such as cut-short.")
    @Nullable
    String kind;

    public FindingsCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        return list(
                Listing.FINDINGS,
                filters.query().with("match", match).with("suspect", suspect).with("kind", kind));
    }
}
