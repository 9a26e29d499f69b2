package effectledger.cli.command.operate;

import effectledger.cli.fight.FightSource;
import effectledger.cli.fight.ServerSource;
import effectledger.cli.print.ActorNames;
import effectledger.cli.print.AuditText;
import effectledger.cli.print.ChangeLog;
import effectledger.cli.print.FindingTable;
import effectledger.cli.print.Phrases;
import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.remote.Server;
import effectledger.cli.send.Delivery;
import effectledger.cli.send.Delivery.Delivered;
import effectledger.cli.terminal.Terminal;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.replay.audit.Auditor;
import effectledger.replay.report.Report;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays the examples on a server. Everything that it shows is read back from there. */
final class Demo {
    // The first commands meet a JVM that is still cold.
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Terminal terminal;
    private final Server server;
    private final boolean json;

    Demo(Terminal terminal, URI url, boolean json) {
        this.terminal = terminal;
        this.server = new Server(url.toString(), null, PATIENCE);
        this.json = json;
    }

    /** Returns the file of the shootout's rules, for the next commands to name. */
    Path play(Path scratch) throws IOException {
        Path shootoutRules = ExampleFiles.unpack("shootout/rules.yaml", scratch);
        Delivered shootout = deliver(null, List.of(ExampleFiles.unpack("shootout/shootout.jsonl", scratch)))
                .get(0);
        List<Delivered> arena = deliver(
                RulesReader.read(ExampleFiles.unpack("arena/rules.yaml", scratch))
                        .rules(),
                List.of(
                        ExampleFiles.unpack("arena/duel.jsonl", scratch),
                        ExampleFiles.unpack("arena/honest.jsonl", scratch),
                        ExampleFiles.unpack("arena/cheating.jsonl", scratch)));
        if (json) {
            // The arena's matches keep the lines that the first release gave them.
            Stream.concat(arena.stream(), Stream.of(shootout)).forEach(match -> terminal.line(AnswerJson.text(match)));
            return shootoutRules;
        }
        tell(shootout, "a game says what happened, and the ledger records it with no rules", this::timeline);
        audit(shootout, shootoutRules);
        tell(arena.get(0), "with rules for everything, the ledger can decide a match itself", this::timeline);
        tell(arena.get(1), "a game reports its own ticks and health, and the ledger checks them", this::findings);
        tell(arena.get(2), "the same fight, in which the mage cheats", this::findings);
        terminal.blank();
        return shootoutRules;
    }

    private List<Delivered> deliver(@Nullable Rules rules, List<Path> files) {
        return new Delivery(server, terminal, files, rules).make();
    }

    private void tell(Delivered match, String premise, Consumer<FightSource> story) {
        story.accept(introduce(match, premise));
        terminal.line(Phrases.count(match.commands(), "command") + " became " + Phrases.count(match.seq(), "event")
                + ", with the last hash " + match.hash());
    }

    private FightSource introduce(Delivered match, String premise) {
        terminal.blank();
        terminal.line("== " + match.match() + ": " + premise);
        terminal.blank();
        return new ServerSource(new RemoteMatch(server, match.match()));
    }

    private void audit(Delivered match, Path rules) throws IOException {
        FightSource fight = introduce(match, "add rules for two of its effects, and find the cheat");
        Files.readAllLines(rules).forEach(line -> terminal.line(("  " + line).stripTrailing()));
        terminal.blank();
        Rulebook book = Rulebook.compile(RulesReader.read(rules).rules(), Plugins.none());
        new AuditText(terminal)
                .print(fight.read(new Auditor(book, Plugins.none())::add).result());
    }

    private void timeline(FightSource fight) {
        try (ChangeLog timeline = new ChangeLog(terminal, new ActorNames(false));
                Stream<Document<Event>> events = fight.events(Parameters.none())) {
            events.map(Document::value).forEach(timeline);
        }
        terminal.blank();
    }

    private void findings(FightSource fight) {
        ActorNames names =
                new ActorNames(false).learnState(fight.state(Parameters.none()).value());
        new FindingTable(terminal, names)
                .print(fight.answer(Question.REPORT, Parameters.none().with("credit", false), Report.class)
                        .value());
    }
}
