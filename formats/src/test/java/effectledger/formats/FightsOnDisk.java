package effectledger.formats;

import static org.junit.jupiter.api.Assertions.fail;

import effectledger.engine.LocalRun;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of commands, run as {@code ledger run} runs it. */
public record Played(List<Event> events, MatchState state) {
    public static final Path ROOT = Path.of(System.getProperty("effectledger.root"));

    public static Played of(Path commands, Path rules) {
        Rulebook book = Rulebook.compile(RulesReader.read(rules).rules(), Plugins.none());
        List<Event> events = new ArrayList<>();
        LocalRun run = new LocalRun(book, events::add, (command, why) -> fail(why.toString()));
        CommandReader.readAll(commands, book.hash()).forEach(run::accept);
        run.finish();
        return new Played(events, run.state());
    }

    public static Played arena(String fight, String rules) {
        Path folder = ROOT.resolve("examples/arena");
        return of(folder.resolve(fight + ".jsonl"), folder.resolve(rules + ".yaml"));
    }

    public List<Event> events(EventType type) {
        return events.stream().filter(event -> event.getType() == type).toList();
    }

    /** Each as "victim by killer with effect". */
    public List<String> deaths() {
        return events(EventType.Signal).stream()
                .filter(signal -> signal.getSignal().equals("Event.Death"))
                .map(death -> death.getActor() + " by " + death.getSource() + " with " + death.getEffect())
                .toList();
    }
}
