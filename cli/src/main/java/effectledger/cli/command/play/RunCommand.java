package effectledger.cli.command.play;

import effectledger.cli.command.NameOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.print.ChangeLogs;
import effectledger.cli.print.Phrases;
import effectledger.cli.send.CommandFiles;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.formats.json.EventJson;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Document;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.Authority;
import effectledger.schemas.Event;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = {
            "Run commands through the engine with no server, and show each change of a Base or a Current.",
            "With --json it prints the events. Exits with 1 if a command is rejected."
        },
        footer = {
            "  ledger run examples/arena/duel.jsonl --rules examples/arena/rules.yaml",
            "  ledger run recorded.jsonl --out recorded.fight",
            "  ledger run big.jsonl --rules rules.yaml --out big.fight --quiet"
        })
public final class RunCommand extends Subcommand {
    @CommandLine.Parameters(paramLabel = "COMMANDS", arity = "1..*", description = "A file of commands, JSON Lines.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--rules", paramLabel = "RULES", description = "The rules file. A recorded match needs none.")
    @Nullable
    Path rulesFile;

    @Option(names = "--out", paramLabel = "X.fight", description = "Also write the match as a fight file.")
    @Nullable
    Path out;

    @Option(names = "--match", paramLabel = "MATCH", description = "Run only this match, where there are several.")
    @Nullable
    String only;

    @Option(names = "--quiet", description = "Print only each match's totals and last hash.")
    boolean quiet;

    @Option(
            names = "--semantics",
            paramLabel = "N",
            description = "Start matches under this version of the semantics. The default is the newest.")
    int semanticsNumber = Semantics.NEWEST.number();

    @Mixin
    NameOptions naming = new NameOptions();

    private final Map<String, MatchRun> runs = new LinkedHashMap<>();

    public RunCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        Rulebook book = rulesFile == null
                ? Rulebook.EMPTY
                : Rulebook.compile(RulesReader.read(rulesFile).rules(), Plugins.discover());
        try (FightWriter fight = out == null ? null : FightWriter.create(out, book.model(), null);
                ChangeLogs changeLogs = new ChangeLogs(terminal, naming::names)) {
            Consumer<Event> shown = quiet ? event -> {} : event -> show(event, changeLogs);
            play(book, fight == null ? shown : fight.andThen(shown));
            if (fight != null) {
                fight.finish();
            }
        }
        if (quiet || !json) {
            runs.values().forEach(run -> print(Document.of(run.totals()), this::sumUp));
        }
        return runs.values().stream().anyMatch(MatchRun::anyRejected) ? Failure.CHECK_FAILED : Failure.NONE;
    }

    private void play(Rulebook book, Consumer<Event> sink) {
        new CommandFiles(files, rulesFile == null ? null : book.hash(), terminal)
                .forEach("Running", (command, place) -> {
                    if (only == null || only.equals(command.getMatch())) {
                        if (rulesFile == null && !runs.containsKey(command.getMatch())) {
                            requireRecorded(command, place);
                        }
                        runs.computeIfAbsent(command.getMatch(), match -> open(match, book, sink, place))
                                .accept(command, place);
                    }
                });
        if (runs.isEmpty()) {
            throw Failure.badInput("No command is for the match " + Wording.quote(String.valueOf(only)) + ".");
        }
        runs.values().forEach(MatchRun::finish);
    }

    private static void requireRecorded(effectledger.schemas.Command first, Place place) {
        if (first.getAuthority() != Authority.game) {
            throw new BadInput(
                    place,
                    "this match needs rules. Add --rules RULES, or begin it with {\"type\":\"start\",\"authority\":\"game\"}"
                            + " to record the game's word.");
        }
    }

    private MatchRun open(String match, Rulebook book, Consumer<Event> sink, Place place) {
        if (out != null && !runs.isEmpty()) {
            throw new BadInput(
                    place,
                    Wording.quote(match) + " is a second match, and a fight file holds one. Choose it with --match.");
        }
        return new MatchRun(book, semantics(), sink, terminal, place);
    }

    private Semantics semantics() {
        return Semantics.numbered(semanticsNumber)
                .orElseThrow(
                        () -> Failure.badInput("--semantics must be from 1 to " + Semantics.NEWEST.number() + "."));
    }

    private void show(Event event, ChangeLogs changeLogs) {
        if (!terminal.isRead()) {
            if (out == null) {
                throw Failure.nobodyReads();
            }
        } else if (json) {
            terminal.line(EventJson.text(event));
        } else {
            changeLogs.accept(event);
        }
    }

    private void sumUp(MatchRun.Totals totals) {
        terminal.line(totals.match() + ": " + Phrases.count(totals.commands(), "command") + ", "
                + Phrases.count(totals.seq(), "event") + ", " + totals.refused() + " refused, "
                + (totals.rejected() == 0 ? "" : totals.rejected() + " rejected, ")
                + Phrases.count(totals.findings(), "finding") + "; " + totals.status() + " at "
                + totals.t().toPlainString() + " s");
        terminal.line("hash " + totals.hash());
    }
}
