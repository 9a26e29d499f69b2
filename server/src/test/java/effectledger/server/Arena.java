package effectledger.server;

import effectledger.engine.LocalRun;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The example fights, run in memory. */
public final class Arena {
    public static final Path FOLDER = Path.of(System.getProperty("effectledger.root"), "examples", "arena");
    public static final Rules RULES =
            RulesReader.read(FOLDER.resolve("rules.yaml")).rules();

    private Arena() {}

    public static MemoryFight fight(String example) {
        return fight(example, example, "2026-03-01T12:00:00Z");
    }

    public static MemoryFight fight(String example, String match, String startedAt) {
        List<Command> commands = CommandReader.readAll(FOLDER.resolve(example + ".jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        commands.get(0).setStartedAt(Instant.parse(startedAt).toEpochMilli());
        List<Event> events = new ArrayList<>();
        LocalRun run = new LocalRun(Rulebook.compile(RULES, Plugins.none()), events::add, (command, why) -> {
            throw new AssertionError(why);
        });
        commands.forEach(run::accept);
        run.finish();
        return new MemoryFight(RULES, events);
    }
}
