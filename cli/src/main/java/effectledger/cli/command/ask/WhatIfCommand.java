package effectledger.cli.command.ask;

import effectledger.cli.command.NameOptions;
import effectledger.cli.command.Subcommand;
import effectledger.cli.fight.FightSource;
import effectledger.cli.print.OutcomeTable;
import effectledger.cli.print.OutcomeText;
import effectledger.cli.print.Phrases;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Progress;
import effectledger.cli.terminal.Session;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.Answers;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.Outcome;
import effectledger.replay.whatif.WhatIfSummary;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "what-if",
        description = "Run fights again without some commands, or under other rules, and show what changes.",
        footer = {
            "  ledger what-if duel.fight --without 10",
            "  ledger what-if duel honest cheating --rules examples/arena/patch.yaml",
            "  ledger what-if --since 2026-01-24 --rules examples/arena/patch.yaml"
        })
public final class WhatIfCommand extends Subcommand {
    @CommandLine.Parameters(
            paramLabel = "FIGHT",
            arity = "0..*",
            description = "A .fight file, or the id of a match on the server. Several are summed up."
                    + " Default: the server's matches.")
    List<String> fights = new ArrayList<>();

    @Option(
            names = "--without",
            paramLabel = "SEQ",
            arity = "1..*",
            description = "Commands to leave out: CMD in \"ledger events\".")
    List<String> without = new ArrayList<>();

    @Mixin
    PatchOptions patch = new PatchOptions();

    @Mixin
    FightSelection selection = new FightSelection();

    @Mixin
    NameOptions naming = new NameOptions();

    record LastLine(WhatIfSummary summary) {}

    public WhatIfCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException {
        if (without.isEmpty() && patch.rules == null) {
            throw Failure.badInput("Say what to change: --without SEQ, --rules RULES or both.");
        }
        if (!without.isEmpty() && fights.isEmpty()) {
            throw Failure.badInput("Name the fight whose commands --without means, and put it before that option.");
        }
        Change files = patch.change();
        Parameters query = Parameters.none().with("without", without.isEmpty() ? null : String.join(",", without));
        List<FightSource> sources = selection.atLeastOne(session, fights);
        if (fights.size() == 1) {
            print(
                    outcome(sources.get(0), Wording.shorten(fights.get(0)), query, files),
                    outcome -> new OutcomeText(terminal, naming.names()).print(outcome, change(), patch.rules != null));
            return Failure.NONE;
        }
        OutcomeTable table = new OutcomeTable(terminal);
        WhatIfSummary summary = WhatIfSummary.EMPTY;
        for (int i = 0; i < sources.size(); i++) {
            Document<Outcome> outcome =
                    outcome(sources.get(i), "fight " + (i + 1) + " of " + sources.size(), query, files);
            summary = summary.plus(outcome.value());
            print(outcome, table::row);
        }
        print(Document.of(new LastLine(summary)), last -> table.sumUp(last.summary(), change()));
        return Failure.NONE;
    }

    private Document<Outcome> outcome(FightSource source, String name, Parameters query, Change files)
            throws IOException {
        Rules rules = files.rules();
        Rules baseline = files.baseline();
        try (Progress progress = Progress.of(terminal, "Running " + name + " twice")) {
            if (baseline != null) {
                // A request carries only one set of rules.
                return Document.of(source.read(fight -> Answers.USUAL.whatIf(fight, query, rules, baseline)));
            }
            return rules == null
                    ? source.answer(Question.WHAT_IF, query, Outcome.class)
                    : source.under(rules, Question.WHAT_IF, query, Outcome.class);
        }
    }

    private String change() {
        return Phrases.join(
                " and ",
                without.isEmpty() ? "" : "without command " + String.join(", ", without),
                patch.rules == null ? "" : "under " + patch.rules);
    }
}
