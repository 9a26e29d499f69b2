package effectledger.benchmarks.workloads;

import effectledger.engine.Commands;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Five-minute matches of the main workload. What a match leaves behind is mostly ids, so they are as long and as random as
 * a game's: a UUID for a match, 17 digits for a player, and a salt on each spawn.
 */
public final class Season {
    private static final int SQUAD = 10;
    private static final int TURNS_OF_A_MATCH = 3_000;
    private static final int PLAYERS = 100;
    private static final long FIRST_PLAYER = 76_561_197_960_265_728L;

    private final Random random = new Random(1);
    private final List<String> players = Stream.generate(() -> String.valueOf(FIRST_PLAYER + random.nextInt(1 << 30)))
            .limit(PLAYERS)
            .toList();

    public List<Command> wholeMatch() {
        List<Command> commands = match(TURNS_OF_A_MATCH);
        commands.add(endAfter(commands.get(commands.size() - 1)));
        return commands;
    }

    public List<Command> halfOfAMatch() {
        return match(TURNS_OF_A_MATCH / 2);
    }

    public static Command endAfter(Command last) {
        Command end = Commands.of(last.getMatch(), CommandType.end);
        end.setSeq(Objects.requireNonNull(last.getSeq()) + 1);
        end.setTMicros(last.getTMicros());
        return end;
    }

    private List<Command> match(int turns) {
        String id = new UUID(random.nextLong(), random.nextLong()).toString();
        List<Command> commands =
                Skirmishes.endless(id, SQUAD, random.nextLong()).first(turns);
        PrimitiveIterator.OfInt squad = random.ints(0, PLAYERS).distinct().iterator();
        for (Command command : commands) {
            if (command.getType() == CommandType.spawn) {
                int player = squad.nextInt();
                byte[] salt = new byte[16];
                random.nextBytes(salt);
                command.setPlayer(players.get(player));
                command.setMeta(Map.of("name", "Player " + player));
                command.setSalt(HexFormat.of().formatHex(salt));
            }
        }
        return commands;
    }
}
