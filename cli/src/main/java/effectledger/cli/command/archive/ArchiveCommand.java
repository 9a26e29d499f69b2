package effectledger.cli.command.archive;

import static effectledger.cli.print.Phrases.count;

import effectledger.archive.archiving.ArchiveRun;
import effectledger.cli.command.ServerOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "archive",
        description = {
            "Archive now the matches that are due, on every instance.",
            "A server with archive.url does this by itself, archive.after past each match's end. This waits until it is"
                    + " done, and exits with 1 if a match cannot be archived."
        },
        footer = "  ledger archive")
public final class ArchiveCommand extends Subcommand {
    @Mixin
    ServerOptions remote = new ServerOptions();

    public ArchiveCommand(Session session) {
        super(session);
    }

    @Override
    public int run() {
        Document<ArchiveRun> run =
                remote.server(session).unhurried().post("/v1/archive", Parameters.none(), ArchiveRun.class);
        print(run, this::inWords);
        return run.value().failureCount() == 0 ? Failure.NONE : Failure.CHECK_FAILED;
    }

    private void inWords(ArchiveRun run) {
        if (run.matches() + run.parts() > 0) {
            terminal.line(String.format(
                    Locale.ROOT,
                    "Archived %s%s, in %,d bytes.",
                    matches(run.matches()),
                    run.parts() == 0 ? "" : " and a part of " + run.parts() + " still open",
                    run.bytes()));
        } else if (run.failureCount() == 0) {
            terminal.line("No match is due.");
        }
        if (run.rules() > 0) {
            terminal.line("Archived " + count(run.rules(), "publication") + " of the rules.");
        }
        if (run.expired() > 0) {
            terminal.line("Deleted " + matches(run.expired()) + " past retain.archive.");
        }
        if (run.held() > 0) {
            terminal.line("Kept " + matches(run.held()) + " past retain.archive, on hold.");
        }
        terminal.line("The archive holds " + (run.inArchiveCut() ? "more than " : "") + matches(run.inArchive()) + ".");
        if (run.notYetDue() > 0) {
            terminal.line("Not yet due: " + matches(run.notYetDue()) + " that ended less than archive.after ago.");
        }
        run.failures().forEach(failed -> terminal.line("Cannot archive " + failed.match() + ": " + failed.reason()));
        if (run.failureCount() > run.failures().size()) {
            terminal.line(
                    "Nor " + (run.failureCount() - run.failures().size()) + " more; the server's log names them.");
        }
    }

    private static String matches(long number) {
        return number + (number == 1 ? " match" : " matches");
    }
}
