package effectledger.cli.command.ask;

import effectledger.cli.command.NameOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.ServerSource;
import effectledger.cli.print.ComparisonText;
import effectledger.cli.print.ReportText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.balance.Comparison;
import effectledger.replay.balance.ComparisonTally;
import effectledger.replay.report.Report;
import effectledger.replay.report.html.ComparisonPage;
import effectledger.replay.report.html.ReportPage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Sum up damage, healing, uptime, deaths and findings, or compare many matches.",
        footer = {
            "  ledger report duel.fight",
            "  ledger report cheating --from 10 --to 13 --html ticket.html",
            "  ledger report --since 2026-01-24 --by rules-version --html week.html"
        })
public final class ReportCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description =
                    "A .fight file, or the id of a match on the server. Several are summed up. Default: the server's matches.")
    List<String> fights = new ArrayList<>();

    @Option(
            names = "--by",
            paramLabel = "KEY",
            description = "Compare groups of matches: rules-version, or a key of their meta.")
    @Nullable
    String by;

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

    @Mixin
    FightSelection selection = new FightSelection();

    @Mixin
    NameOptions naming = new NameOptions();

    public ReportCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        if (top < 1) {
            throw Failure.badInput("--top must be 1 or more.");
        }
        boolean ofOne = fights.size() == 1 && by == null;
        if (!ofOne && (from != null || to != null)) {
            throw Failure.badInput(
                    "--from and --to are times in one fight. To choose matches, use --since and --until.");
        }
        List<FightSource> sources = selection.atLeastOne(session, fights);
        if (ofOne) {
            reportOn(sources.get(0));
        } else {
            compare(sources);
        }
        return Failure.NONE;
    }

    private void reportOn(FightSource source) throws IOException {
        Parameters query = Parameters.none().with("from", from).with("to", to).with("credit", !noCredit);
        if (html == null) {
            Document<Report> report;
            try (Progress progress = Progress.of(terminal, "Summing up")) {
                report = source.answer(Question.REPORT, query, Report.class);
            }
            print(report, new ReportText(terminal, naming.names(), top)::print);
            return;
        }
        Page page;
        try (Progress progress = Progress.of(terminal, "Summing up")) {
            Instant arrivedAt = source instanceof ServerSource
                    ? source.answer(Question.STATUS, Parameters.none(), Overview.class)
                            .value()
                            .startedAt()
                    : null;
            page = source.read(fight -> {
                Report report = Answers.USUAL.report(fight, query);
                return new Page(report, ReportPage.render(report, fight, arrivedAt));
            });
        }
        write(page, html);
    }

    private void compare(List<FightSource> sources) throws IOException {
        ComparisonTally tally = new ComparisonTally(by);
        try (Progress progress = Progress.of(terminal, "Summing up", sources.size())) {
            for (int i = 0; i < sources.size(); i++) {
                sources.get(i).read(tally::add);
                progress.stepTo(i + 1);
            }
        }
        Comparison comparison = tally.result();
        if (html == null) {
            print(Document.of(comparison), all -> new ComparisonText(terminal, all, top).print());
        } else {
            write(new Page(comparison, ComparisonPage.render(comparison)), html);
        }
    }

    private void write(Page page, Path file) throws IOException {
        PathUtils.createParentDirectories(file);
        Files.writeString(file, page.text());
        terminal.line(json ? AnswerJson.text(page.answer()) : "Wrote " + file);
    }

    private record Page(Object answer, String text) {}
}
