package effectledger.benchmarks;

import effectledger.engine.Commands;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** The main workload: concurrent matches that take turns, each with ten commands to a second of its game time. */
final class Skirmishes implements Workload {
    static final Rules RULES = readRules();

    private static final int SQUAD = 10;
    private static final long PACE_MICROS = 100_000;

    private final Random random = new Random(1);
    private final String[] matches;
    private final String[] actors;
    private final long[] seqs;
    private long turns;

    Skirmishes(String name, int matchCount, int actorCount) {
        matches = new String[matchCount];
        actors = new String[actorCount];
        seqs = new long[matchCount];
        Arrays.setAll(matches, match -> name + "-" + match);
        Arrays.setAll(actors, actor -> "player-" + actor);
    }

    static Skirmishes main() {
        return new Skirmishes("skirmish", 1_000, SQUAD);
    }

    @Override
    public Rules rules() {
        return RULES;
    }

    @Override
    public List<Command> setUp() {
        List<Command> commands = new ArrayList<>();
        for (int match = 0; match < matches.length; match++) {
            Command start = command(match, CommandType.start);
            start.setRules(RULES.getName());
            commands.add(start);
            for (String actor : actors) {
                Command spawn = command(match, CommandType.spawn);
                spawn.setActor(actor);
                spawn.setPlayer(matches[match] + actor);
                spawn.setArchetype("Player");
                commands.add(spawn);
            }
            for (int actor = 0; actor < actors.length; actor++) {
                commands.add(apply(match, "Aura", squadMate(actor, 1), actor));
                commands.add(apply(match, "Aura", squadMate(actor, 2), actor));
                commands.add(apply(match, "Rally", actor, actor));
                commands.add(apply(match, "Rage", actor, actor));
            }
        }
        return commands;
    }

    @Override
    public List<Command> next(int count) {
        List<Command> commands = new ArrayList<>(count);
        while (commands.size() < count) {
            int match = (int) (turns++ % matches.length);
            int target = random.nextInt(actors.length);
            int roll = random.nextInt(100);
            String effect = roll < 52 ? "Shot" : roll < 67 ? "Burn" : roll < 82 ? "Rage" : roll < 92 ? "Rally" : "Mend";
            Command command = apply(match, effect, squadMate(target, 1 + random.nextInt(SQUAD - 1)), target);
            if (effect.equals("Shot")) {
                command.setSetByCaller(Map.of("Data.Damage", 20f + random.nextInt(40)));
            }
            commands.add(command);
        }
        return commands;
    }

    private static int squadMate(int actor, int ahead) {
        return actor / SQUAD * SQUAD + (actor + ahead) % SQUAD;
    }

    private Command apply(int match, String effect, int source, int target) {
        Command command = command(match, CommandType.apply);
        command.setEffect(effect);
        command.setSource(actors[source]);
        command.setTarget(actors[target]);
        return command;
    }

    private Command command(int match, CommandType type) {
        Command command = Commands.of(matches[match], type);
        command.setSeq(++seqs[match]);
        command.setTMicros((turns + matches.length - 1) / matches.length * PACE_MICROS);
        return command;
    }

    private static Rules readRules() {
        try (InputStream text = Objects.requireNonNull(Skirmishes.class.getResourceAsStream("skirmish.yaml"))) {
            return RulesReader.readText("skirmish", text.readAllBytes()).rules();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
