package effectledger.cli.command.ask;

import effectledger.cli.fight.FightSource;
import effectledger.cli.print.ActorNames;
import effectledger.cli.print.HitText;
import effectledger.cli.print.ValueText;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.explain.HitExplanation;
import effectledger.replay.explain.ValueExplanation;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "explain",
        description = "Show why a value is what it is, or how a hit was worked out.",
        footer = {
            "  ledger explain duel.fight --actor ranger --attribute Speed --at 5.5",
            "  ledger explain cheating --seq 57        (a hit; \"ledger events\" has its SEQ)",
            "  ledger explain recorded.fight --seq 57 --rules rules.yaml"
        })
public final class ExplainCommand extends FightCommand {
    @Option(names = "--actor", paramLabel = "A", description = "Whose value, by id or name.")
    @Nullable
    String actor;

    @Option(names = "--attribute", paramLabel = "X", description = "Which value.")
    @Nullable
    String attribute;

    @Option(
            names = "--rules",
            paramLabel = "RULES",
            description = "For a recorded match: a rules file whose working to show beside the game's word.")
    @Nullable
    Path rulesFile;

    @Mixin
    MomentOptions moment = new MomentOptions();

    public ExplainCommand(Session session) {
        super(session);
    }

    @Override
    int ask(FightSource source) {
        ActorNames names = namesAt(source, moment.query());
        Parameters query = moment.query()
                .with("actor", actor == null ? null : names.idOf(actor))
                .with("attribute", attribute);
        if (actor == null) {
            print(explain(source, query, HitExplanation.class), new HitText(terminal, names)::print);
        } else {
            print(explain(source, query, ValueExplanation.class), new ValueText(terminal, names)::print);
        }
        return Failure.NONE;
    }

    private <T> Document<T> explain(FightSource source, Parameters query, Class<T> type) {
        return rulesFile == null
                ? source.answer(Question.EXPLAIN, query, type)
                : source.under(RulesReader.read(rulesFile).rules(), Question.EXPLAIN, query, type);
    }
}
