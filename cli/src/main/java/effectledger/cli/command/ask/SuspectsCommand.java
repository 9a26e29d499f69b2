package effectledger.cli.command.ask;

import effectledger.cli.command.Subcommand;
import effectledger.cli.fight.FightSource;
import effectledger.cli.print.SuspectsText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.Document;
import effectledger.replay.suspects.Population;
import effectledger.replay.suspects.Suspect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suspects",
        description = {
            "Rank players for review, by comparing each with the others across matches.",
            "It informs a person and bans nobody, so it exits with 0 whoever is flagged."
        },
        footer = {
            "  ledger suspects --since 2026-01-31",
            "  ledger suspects --meta mode=ranked --rules rules.yaml --json",
            "  ledger suspects playtest/*.fight"
        })
public final class SuspectsCommand extends Subcommand {
    @Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description = "A .fight file, a .jsonl file of commands, or the id of a match on the server."
                    + " Default: the server's matches that have ended.")
    List<String> fights = new ArrayList<>();

    @Option(
            names = "--rules",
            paramLabel = "RULES",
            description = "Audit the recorded matches against this rules file first. It is not published."
                    + " Each match is then read in full.")
    @Nullable
    Path rulesFile;

    @Option(
            names = "--limit",
            paramLabel = "N",
            order = 50,
            description = "The most to list. Default: all who are flagged and at least 10; with --json, everyone.")
    @Nullable
    Long limit;

    @Mixin
    FightSelection selection = new FightSelection();

    public SuspectsCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        ListPage<Suspect> page = new ListPage<>(limit);
        List<Document<Suspect>> ranking;
        try (Stream<Document<Suspect>> rows = fights.isEmpty() && rulesFile == null
                ? selection
                        .remote
                        .server(session)
                        .list("/v1/suspects", page.asking(selection.filters.query()), Suspect.class)
                : rankHere().stream().map(Document::of)) {
            ranking = page.of(rows).toList();
        }
        List<Suspect> suspects = ranking.stream().map(Document::value).toList();
        SuspectsText text = new SuspectsText(terminal);
        if (json) {
            printEach(ranking.stream(), suspect -> {});
        } else if (limit == null) {
            text.printTheFirst(suspects);
        } else {
            text.print(suspects);
        }
        page.cutAfter().ifPresent(last -> terminal.note("There are more than " + limit + "."));
        text.noteWhatIsMissing(suspects);
        return Failure.NONE;
    }

    private List<Suspect> rankHere() throws IOException {
        selection.refuseFiltersWith(fights);
        Rulebook book = rulesFile == null
                ? null
                : Rulebook.compile(RulesReader.read(rulesFile).rules(), Plugins.discover());
        Population population = new Population(book);
        new CommandFileRuns(terminal, "Running", "counted")
                .run(fights.stream().distinct().toList(), book == null ? null : book.hash(), population::begin);
        List<FightSource> sources = sources();
        try (Progress progress = Progress.of(terminal, "Reading matches", sources.size())) {
            for (int read = 0; read < sources.size(); read++) {
                progress.stepTo(read);
                sources.get(read).read(population::add);
            }
        }
        return population.ranking();
    }

    private List<FightSource> sources() {
        if (fights.isEmpty()) {
            selection.filters.status = Objects.requireNonNullElse(selection.filters.status, "ended");
            return selection.sources(session, fights);
        }
        return fights.stream()
                .filter(CommandFileRuns.IS_COMMAND_FILE.negate())
                .map(fight -> selection.remote.source(session, fight))
                .toList();
    }
}
