package effectledger.cli.command.ask;

import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.print.Listing;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A subcommand that prints a list, usually the server's. */
abstract class ListCommand extends Subcommand {
    @Mixin
    ServerOptions remote = new ServerOptions();

    @Option(names = "--limit", paramLabel = "N", order = 50, description = "The most to list. Default: all.")
    @Nullable
    Long limit;

    ListCommand(Session session) {
        super(session);
    }

    final <T> int list(Listing<T> listing, Parameters query) {
        return list(listing, query, asked -> fromServer(listing, asked));
    }

    final <T> Stream<Document<T>> fromServer(Listing<T> listing, Parameters query) {
        return remote.server(session).list("/v1/" + listing.name(), query, listing.type());
    }

    final <T> int list(Listing<T> listing, Parameters query, Function<Parameters, Stream<Document<T>>> source) {
        String name = listing.name();
        ListPage<T> page = new ListPage<>(limit);
        try (TextTable table = listing.table(terminal)) {
            Stream<Document<T>> items = source.apply(page.asking(query));
            printEach(page.of(items), item -> table.row(listing.row(item)));
        }
        page.cutAfter().ifPresent(last -> terminal.note("There are more than " + limit + "."));
        if (page.isEmpty() && !json) {
            terminal.note("No " + name + ".");
        }
        return Failure.NONE;
    }
}
