package effectledger.cli.command.ask;

import effectledger.cli.fight.FightSource;
import effectledger.cli.print.ReportText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.report.Report;
import effectledger.replay.report.html.ReportPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Sum up damage, healing, uptime, deaths and findings.",
        footer = {"  ledger report duel.fight", "  ledger report cheating --from 10 --to 13 --html ticket.html"})
public final class ReportCommand extends FightCommand {
    @Option(names = "--from", paramLabel = "T", description = "From this time on, in seconds.")
    @Nullable
    String from;

    @Option(names = "--to", paramLabel = "T", description = "Up to and including this time.")
    @Nullable
    String to;

    @Option(names = "--html", paramLabel = "FILE", description = "Write it as one self-contained page.")
    @Nullable
    Path html;

    @Option(names = "--top", paramLabel = "N", description = "The most rows of each table. Default: ${DEFAULT-VALUE}.")
    int top = 25;

    @Option(names = "--no-credit", description = "Leave out the credit for buffs, which runs the commands again.")
    boolean noCredit;

    public ReportCommand(Session session) {
        super(session);
    }

    @Override
    int ask(FightSource source) throws IOException {
        if (top < 1) {
            throw Failure.badInput("--top must be 1 or more.");
        }
        Parameters query = Parameters.none().with("from", from).with("to", to).with("credit", !noCredit);
        if (html == null) {
            Document<Report> report = slowly("Summing up", () -> source.answer(Question.REPORT, query, Report.class));
            print(report, new ReportText(terminal, naming.names(), top)::print);
        } else {
            writePage(source, query, html);
        }
        return Failure.NONE;
    }

    private void writePage(FightSource source, Parameters query, Path file) throws IOException {
        Report report;
        try (Progress progress = Progress.of(terminal, "Summing up")) {
            report = source.read(whole -> Answers.USUAL.report(whole, query));
        }
        PathUtils.createParentDirectories(file);
        Files.writeString(file, ReportPage.render(report));
        terminal.line(json ? AnswerJson.text(report) : "Wrote " + file);
    }
}
