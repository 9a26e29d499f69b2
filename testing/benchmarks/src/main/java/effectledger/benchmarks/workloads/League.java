package effectledger.benchmarks.workloads;

import effectledger.engine.Commands;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Whole matches, one after another, each of four players drawn from one pool. One in twenty has a finding. */
public final class League {
    /** The first players of the pool. Their pages are the ones that are timed, so the long matches are theirs. */
    public static final int REGULARS = 40;

    private static final int SQUAD = 4;
    private static final long FIRST_START_MILLIS = 1_800_000_000_000L;
    private static final long PACE_MICROS = 100_000;

    private final Random random = new Random(1);
    private final int[] matchesOfPlayer;
    private int matches;

    public League(int players) {
        matchesOfPlayer = new int[players];
    }

    public static String id(int player) {
        return "player-" + player;
    }

    public int size() {
        return matchesOfPlayer.length;
    }

    public int matchesOf(int player) {
        return matchesOfPlayer[player];
    }

    public List<Command> next(int shots, boolean ofRegulars) {
        int number = matches++;
        int[] squad = ofRegulars
                ? IntStream.range(0, SQUAD)
                        .map(seat -> (number * SQUAD + seat) % REGULARS)
                        .toArray()
                : random.ints(0, size()).distinct().limit(SQUAD).toArray();
        List<Command> commands = new ArrayList<>();
        Command start = add(commands, CommandType.start);
        start.setRules(Skirmishes.RULES.getName());
        start.setStartedAt(FIRST_START_MILLIS + number * 1_000L);
        for (int player : squad) {
            matchesOfPlayer[player]++;
            Command spawn = add(commands, CommandType.spawn);
            spawn.setActor(id(player));
            spawn.setPlayer(id(player));
            spawn.setMeta(Map.of("name", "Player " + player));
        }
        for (int shot = 0; shot < shots; shot++) {
            Command apply = add(commands, CommandType.apply);
            apply.setEffect("Shot");
            apply.setSource(id(squad[shot % SQUAD]));
            apply.setTarget(id(squad[(shot + 1) % SQUAD]));
            apply.setSetByCaller(Map.of("Data.Damage", 20f + random.nextInt(40)));
        }
        if (random.nextInt(20) == 0) {
            Command observe = add(commands, CommandType.observe);
            observe.setActor(id(squad[0]));
            observe.setAttribute("Health");
            observe.setValue(1f);
        }
        add(commands, CommandType.end);
        return commands;
    }

    private Command add(List<Command> commands, CommandType type) {
        Command command = Commands.of("league-" + matches, type);
        command.setTMicros(commands.size() * PACE_MICROS);
        commands.add(command);
        command.setSeq((long) commands.size());
        return command;
    }
}
