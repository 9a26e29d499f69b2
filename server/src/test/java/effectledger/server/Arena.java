package effectledger.server;

import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.time.Instant;
import java.util.List;

/** The example fights, run in memory. */
public final class Arena {
    public static final Rules RULES =
            RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules();

    private Arena() {}

    public static MemoryFight fight(String example) {
        return fight(example, example, "2026-03-01T12:00:00Z");
    }

    public static MemoryFight fight(String example, String match, String startedAt) {
        List<Command> commands = CommandReader.readAll(Checkout.ARENA.resolve(example + ".jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        commands.get(0).setStartedAt(Instant.parse(startedAt).toEpochMilli());
        return new MemoryFight(RULES, Played.of(RULES, commands).events());
    }
}
