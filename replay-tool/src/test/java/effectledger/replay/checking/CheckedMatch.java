package effectledger.replay.checking;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Decider;
import effectledger.engine.Hit;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Verdict;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** A recorded match with rules, to which a test sends one command at a time. */
final class CheckedMatch {
    final MatchState state = new MatchState();
    final List<Event> events = new ArrayList<>();
    final List<Hit> workings = new ArrayList<>();

    private final Decider decider;
    private Verdict verdict;
    private long seq;

    CheckedMatch(String rules) {
        byte[] text = ("aggregation: unreal\n" + rules).getBytes(UTF_8);
        Rulebook book =
                Rulebook.compile(RulesReader.readText("rules.yaml", text).rules(), Plugins.none());
        decider = new Decider(book, state).withVerdicts(given -> verdict = given);
        send("'type':'start','authority':'game'");
    }

    /** Takes the fields of a command as JSON, with single quotes for double. */
    Verdict send(String fields) {
        String json = "{'match':'m','seq':%d,%s}".formatted(++seq, fields).replace('\'', '"');
        try (CommandReader reader =
                CommandReader.withoutDefaults(new ByteArrayInputStream(json.getBytes(UTF_8)), "test")) {
            Command command = reader.next();
            decider.decide(command, events::add, workings::add);
        }
        return verdict;
    }

    void loseACommand() {
        seq++;
    }

    List<Event> findings() {
        return events.stream()
                .filter(event -> event.getType() == EventType.Finding)
                .toList();
    }

    List<String> kinds() {
        return findings().stream().map(Event::getKind).toList();
    }
}
