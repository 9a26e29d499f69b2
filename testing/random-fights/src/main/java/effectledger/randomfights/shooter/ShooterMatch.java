package effectledger.randomfights.shooter;

import effectledger.schemas.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One match of the shooter. The same values give the same commands. */
public record ShooterMatch(String match, long seed, double seconds, List<Player> players, List<Outage> outages) {
    /** The rules that the game keeps to, from the repository's root. Its {@code start} names none. */
    public static final String RULES =
            "testing/random-fights/src/main/resources/effectledger/randomfights/shooter/rules.yaml";

    /** A stretch whose commands are lost. The game then sends a {@code sync} for each fighter. */
    public record Outage(double fromSeconds, double seconds) {
        boolean covers(double now) {
            return now >= fromSeconds && now < fromSeconds + seconds;
        }
    }

    /** A match named {@code shooter-<seed>}, with no outage. */
    public static ShooterMatch of(long seed, double seconds, Player... players) {
        return new ShooterMatch("shooter-" + seed, seed, seconds, List.of(players), List.of());
    }

    public ShooterMatch with(Outage... lost) {
        return new ShooterMatch(match, seed, seconds, players, List.of(lost));
    }

    /** Plays it, handing over each command that gets through. */
    public void play(Consumer<Command> ledger) {
        new Arena(this, ledger).play();
    }

    public List<Command> commands() {
        List<Command> commands = new ArrayList<>();
        play(commands::add);
        return commands;
    }
}
