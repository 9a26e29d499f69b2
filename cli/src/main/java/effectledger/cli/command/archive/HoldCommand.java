package effectledger.cli.command.archive;

import effectledger.archive.holds.HoldRow;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "hold",
        description = {
            "Keep a match, or a player's matches, from being deleted or erased.",
            "A hold on a player covers their past and future matches. It lasts until it is released."
        },
        footer = {
            "  ledger hold grand-final --reason \"appeal 4711\"",
            "  ledger hold --player p-2002",
            "  ledger hold --player p-2002 --release",
            "  ledger hold --list"
        })
public final class HoldCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "MATCH", arity = "0..1", description = "The id of a match on the server.")
    @Nullable
    String match;

    @Option(names = "--player", paramLabel = "PLAYER", description = "A player's id, in place of a match.")
    @Nullable
    String player;

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why, for whoever lists the holds.")
    @Nullable
    String reason;

    @Option(names = "--release", description = "End the hold. What is past retain.archive is then deleted.")
    boolean release;

    @Option(names = "--list", description = "List the holds, oldest first.")
    boolean list;

    @Mixin
    ServerOptions remote = new ServerOptions();

    public HoldCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        if (list && (match != null || player != null || reason != null || release)) {
            throw Failure.badInput("--list shows every hold, and changes none. Give it alone.");
        }
        if (!list && (match == null) == (player == null)) {
            throw Failure.badInput("Give either a MATCH or --player. To see the holds, give --list.");
        }
        if (release && reason != null) {
            throw Failure.badInput("--reason goes with placing a hold. Leave it out with --release.");
        }
        if (list) {
            list();
        } else {
            change();
        }
        return Failure.NONE;
    }

    private void change() {
        Parameters query =
                Parameters.none().with("match", match).with("player", player).with("reason", reason);
        print(remote.server(session).post(release ? "/v1/holds/release" : "/v1/holds", query, HoldRow.class), hold -> {
            String subject = match != null ? "the match " + match : "the matches of " + player + ", past and future";
            terminal.line(
                    release
                            ? "Released the hold on " + subject + "."
                            : "Holding " + subject + ", since " + hold.placedAt() + ".");
        });
    }

    private void list() {
        List<Document<HoldRow>> holds;
        try (Stream<Document<HoldRow>> rows =
                remote.server(session).list("/v1/holds", Parameters.none(), HoldRow.class)) {
            holds = rows.toList();
        }
        if (json) {
            holds.forEach(hold -> terminal.line(hold.json()));
        } else if (holds.isEmpty()) {
            terminal.line("Nothing is held.");
        } else {
            try (TextTable table = new TextTable(terminal, "ON", "ID", "SINCE", "REASON")) {
                holds.stream()
                        .map(Document::value)
                        .forEach(hold -> table.row(
                                hold.match() != null ? "match" : "player",
                                Objects.requireNonNullElse(hold.match(), String.valueOf(hold.player())),
                                hold.placedAt(),
                                Objects.toString(hold.reason(), "")));
            }
        }
    }
}
