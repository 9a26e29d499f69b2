package effectledger.benchmarks.workloads;

import effectledger.engine.Commands;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The main workload: concurrent matches that take turns, each with ten commands to a second of its game time. When one
 * ends, another starts in its place.
 */
public final class Skirmishes implements Workload {
    public static final Rules RULES =
            RulesReader.readText("skirmish", rulesText()).rules();

    private static final int MATCHES = 1_000;
    private static final int SQUAD = 10;
    private static final long PACE_MICROS = 100_000;

    /** A minute of game time: short enough for most matches to end within a run. */
    private static final long TURNS_OF_A_MATCH = 600;

    private final Random random;
    private final String name;
    private final List<String> actors;
    private final List<Match> matches = new ArrayList<>();
    private long started;
    private long turns;

    private Skirmishes(String name, int actorCount, long seed) {
        this.name = name;
        random = new Random(seed);
        actors = IntStream.range(0, actorCount)
                .mapToObj(actor -> "player-" + actor)
                .toList();
    }

    public static Skirmishes main() {
        return main(MATCHES);
    }

    public static Skirmishes main(int matchCount) {
        Skirmishes main = new Skirmishes("skirmish", SQUAD, 1);
        // The first matches are cut short, each by another amount, so that the ends are spread evenly.
        for (int match = 1; match <= matchCount; match++) {
            main.matches.add(main.new Match(match * TURNS_OF_A_MATCH / matchCount));
        }
        return main;
    }

    /** One match that never ends. */
    public static Skirmishes endless(String name, int actorCount) {
        return endless(name, actorCount, 1);
    }

    public static Skirmishes endless(String name, int actorCount, long seed) {
        Skirmishes one = new Skirmishes(name, actorCount, seed);
        one.matches.add(one.new Match(Long.MAX_VALUE));
        return one;
    }

    @Override
    public Rules rules() {
        return RULES;
    }

    @Override
    public List<Command> setUp() {
        List<Command> commands = new ArrayList<>();
        matches.forEach(match -> match.open(commands));
        return commands;
    }

    @Override
    public List<Command> next(int count) {
        List<Command> commands = new ArrayList<>(count);
        while (commands.size() < count) {
            int place = (int) (turns++ % matches.size());
            Match match = matches.get(place);
            if (match.turn < match.lastTurn) {
                commands.add(match.play());
            } else {
                commands.add(match.command(CommandType.end));
                matches.set(place, new Match(TURNS_OF_A_MATCH));
                matches.get(place).open(commands);
            }
        }
        return commands;
    }

    private final class Match {
        private final String id = name + "-" + started++;
        private final long lastTurn;
        private long turn;
        private long seq;

        Match(long lastTurn) {
            this.lastTurn = lastTurn;
        }

        void open(List<Command> commands) {
            Command start = command(CommandType.start);
            start.setRules(RULES.getName());
            commands.add(start);
            for (String actor : actors) {
                Command spawn = command(CommandType.spawn);
                spawn.setActor(actor);
                spawn.setPlayer(id + actor);
                spawn.setArchetype("Player");
                commands.add(spawn);
            }
            for (int actor = 0; actor < actors.size(); actor++) {
                commands.add(apply("Aura", squadMate(actor, 1), actor));
                commands.add(apply("Aura", squadMate(actor, 2), actor));
                commands.add(apply("Rally", actor, actor));
                commands.add(apply("Rage", actor, actor));
            }
        }

        Command play() {
            turn++;
            int target = random.nextInt(actors.size());
            int roll = random.nextInt(100);
            String effect = roll < 52 ? "Shot" : roll < 67 ? "Burn" : roll < 82 ? "Rage" : roll < 92 ? "Rally" : "Mend";
            Command command = apply(effect, squadMate(target, 1 + random.nextInt(SQUAD - 1)), target);
            if (effect.equals("Shot")) {
                command.setSetByCaller(Map.of("Data.Damage", 20f + random.nextInt(40)));
            }
            return command;
        }

        private Command apply(String effect, int source, int target) {
            Command command = command(CommandType.apply);
            command.setEffect(effect);
            command.setSource(actors.get(source));
            command.setTarget(actors.get(target));
            return command;
        }

        private Command command(CommandType type) {
            Command command = Commands.of(id, type);
            command.setSeq(++seq);
            command.setTMicros(turn * PACE_MICROS);
            return command;
        }
    }

    private static int squadMate(int actor, int ahead) {
        return actor / SQUAD * SQUAD + (actor + ahead) % SQUAD;
    }

    public static byte[] rulesText() {
        try (InputStream text = Objects.requireNonNull(Skirmishes.class.getResourceAsStream("skirmish.yaml"))) {
            return text.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
