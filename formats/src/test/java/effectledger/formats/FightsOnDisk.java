package effectledger.formats;

import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.nio.file.Path;

/** Plays a file of commands under a file of rules. */
public final class FightsOnDisk {
    private FightsOnDisk() {}

    public static Played play(Path commands, Path rules) {
        Rules read = RulesReader.read(rules).rules();
        return Played.of(read, CommandReader.readAll(commands, Rulebook.hashOf(read)));
    }

    public static Played arena(String fight, String rules) {
        return play(Checkout.ARENA.resolve(fight + ".jsonl"), Checkout.ARENA.resolve(rules + ".yaml"));
    }
}
