package effectledger.cli.command.ask;

import effectledger.cli.fight.FileSource;
import effectledger.cli.print.Listing;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Parameters;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.catalogue.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "findings",
        description = "List what games claimed that the rules do not bear out.",
        footer = {
            "  ledger findings cheating.fight",
            "  ledger findings --suspect p-2002",
            "  ledger findings --player p-1001 --kind mismatch",
            "  ledger findings --match cheating --json"
        })
public final class FindingsCommand extends ListCommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description = "A .fight file, or the id of a match on the server. Default: the server's matches.")
    List<String> fights = new ArrayList<>();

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
        Parameters query = filters.query().with("suspect", suspect).with("kind", kind);
        if (fights.isEmpty()) {
            return list(Listing.FINDINGS, query.with("match", match));
        }
        if (match != null) {
            throw Failure.badInput("Name fights, or give --match; not both.");
        }
        return list(Listing.FINDINGS, query, asked -> fights.stream().flatMap(fight -> findingsOf(fight, asked)));
    }

    private Stream<Document<FindingRow>> findingsOf(String fight, Parameters query) {
        if (remote.source(session, fight) instanceof FileSource file) {
            return file.read(opened -> new FileCatalogue(List.of(opened)).findings(Search.of(query)))
                    .map(Document::of);
        }
        return fromServer(Listing.FINDINGS, query.with("match", fight));
    }
}
