package effectledger.benchmarks.workloads;

import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Rules;
import effectledger.testkit.recorded.GameReport;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Another workload's fights as recorded matches. The engine plays the game, which reports each hit, tick
 * and expiry with its results.
 */
public final class Recordings implements Workload {
    private record Game(Decider decider, GameReport report) {}

    private final Workload played;
    private final Rulebook book;
    private final @Nullable String checkedAgainst;
    private final Map<String, Game> games = new HashMap<>();
    private final List<Command> reported = new ArrayList<>();

    /** With no rules. */
    public Recordings(Workload played) {
        this(played, null);
    }

    private Recordings(Workload played, @Nullable String checkedAgainst) {
        this.played = played;
        this.checkedAgainst = checkedAgainst;
        book = Rulebook.compile(played.rules(), Plugins.none());
    }

    /** Each match is checked against the rules as it is played. */
    public static Recordings checked(Workload played) {
        return new Recordings(played, played.rules().getName());
    }

    @Override
    public Rules rules() {
        return played.rules();
    }

    @Override
    public List<Command> setUp() {
        return report(played.setUp());
    }

    /** The reports of so many of the other workload's commands, which are more. */
    @Override
    public List<Command> next(int count) {
        return report(played.next(count));
    }

    private List<Command> report(List<Command> commands) {
        reported.clear();
        for (Command command : commands) {
            Game game = games.computeIfAbsent(command.getMatch(), match -> newGame());
            game.decider().decide(command, game.report());
            if (command.getType() == CommandType.end) {
                games.remove(command.getMatch());
            }
        }
        reported.stream()
                .filter(command -> command.getType() == CommandType.start)
                .forEach(start -> start.setRules(checkedAgainst));
        return List.copyOf(reported);
    }

    private Game newGame() {
        return new Game(
                new Decider(book, new MatchState()),
                new GameReport(rules(), Driver.ledger, told -> reported.add(told.command())));
    }
}
