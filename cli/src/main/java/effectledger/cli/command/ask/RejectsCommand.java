package effectledger.cli.command.ask;

import effectledger.cli.print.Cells;
import effectledger.cli.print.Listing;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Parameters;
import effectledger.server.backend.RejectRow;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "rejects",
        description = "List the records that could not join any match, and why.",
        footer = {"  ledger rejects", "  ledger rejects --match duel --since 2026-01-31 --json"})
public final class RejectsCommand extends ListCommand {
    private static final Listing<RejectRow> REJECTS = new Listing<>(
            "rejects",
            RejectRow.class,
            List.of("ARRIVED (UTC)", "MATCH", ">SEQ", "REASON", "FROM", "DETAIL"),
            reject -> List.of(
                    Cells.instant(reject.at()),
                    Cells.text(reject.match()),
                    Cells.text(reject.seq()),
                    reject.reason(),
                    "partition " + reject.partition() + ", offset " + reject.offset(),
                    reject.detail()));

    @Option(names = "--match", paramLabel = "MATCH", description = "Only those meant for this match.")
    @Nullable
    String match;

    @Option(names = "--since", paramLabel = "D", description = "Only those from this date or time (UTC) on.")
    @Nullable
    String since;

    private @Nullable String trimmedBefore;

    public RejectsCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        int status = list(
                REJECTS, Parameters.none().with("match", match).with("since", since), query -> remote.server(session)
                        .list(
                                "/v1/rejects",
                                query,
                                RejectRow.class,
                                headers -> trimmedBefore = headers.apply(RejectRow.TRIMMED_BEFORE)));
        if (trimmedBefore != null) {
            terminal.note(
                    "The list is cut: rejects from before " + trimmedBefore + " have been trimmed (retain.kafka).");
        }
        return status;
    }
}
