package effectledger.server.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import effectledger.testkit.Played;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Fights written for one test, under rules with hundreds of effects. A command's fields are given in single quotes. */
final class Brawl {
    private static final int EFFECTS = 210;
    private static final Rules RULES = RulesReader.readText(
                    "brawl",
                    ("""
            aggregation: unreal
            attributes:
              Health: {base: 1000, min: 0, signalAtMin: Event.Death}
              Damage: {drains: [Health]}
            effects:
              Hit: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 300}]}
              Slay: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 5000}]}
            """ + times(EFFECTS, "  Aura#: {duration: infinite}")
                                    + times(
                                            EFFECTS,
                                            "  Jab#: {modifiers: [{attribute: Damage, op: AddBase, magnitude: 1}]}"))
                            .getBytes(UTF_8))
            .rules();

    private Brawl() {}

    /** The start is command 1. */
    static MemoryFight play(String match, String... lines) {
        return begin(match, "", lines);
    }

    /** The same, where the game decides and the rules only check. */
    static MemoryFight record(String match, String... lines) {
        return begin(match, "'authority':'game',", lines);
    }

    private static MemoryFight begin(String match, String terms, String... lines) {
        List<Command> commands = new ArrayList<>();
        (terms + "'type':'start','rules':'brawl','startedAt':'2026-05-04T03:02:01Z'\n" + String.join("\n", lines))
                .lines()
                .filter(fields -> !fields.isBlank())
                .forEach(fields -> commands.add(CommandJson.parse("{'match':'%s','seq':%d,%s}"
                        .formatted(match, commands.size() + 1, fields)
                        .replace('\'', '"'))));
        return new MemoryFight(RULES, Played.of(RULES, commands).events());
    }

    /** So many lines, with a number from 1 in place of each #. */
    static String times(int count, String line) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> line.replace("#", Integer.toString(number)) + "\n")
                .collect(joining());
    }
}
