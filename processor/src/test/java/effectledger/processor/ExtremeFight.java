package effectledger.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.CommandForm;
import effectledger.engine.Commands;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rules and commands, all legal, in which each size and fan-out is tiny, middling or as large as it may be. */
final class ExtremeFight {
    static final List<String> EFFECTS =
            List.of("Boost", "Follow", "Follow", "Snap", "Tick", "Flip", "Burst", "Hit", "Pool", "Unsent", "Cleanse");
    private static final int BURSTS = 14;

    private final Random random;
    private final String padding;
    private final int attributes;
    private final boolean reported;
    private int actors = 1;
    private long seq;
    private long tMicros;

    final Rules rules;

    ExtremeFight(long seed) {
        random = new Random(new Random(seed).nextLong());
        padding = "x".repeat(oneOf(0, 0, 30, 240));
        attributes = oneOf(2, 2, 30, 990);
        reported = oneOf(0, 0, 0, 1) == 1;
        rules = RulesReader.readText("extreme", rulesText().getBytes(UTF_8)).rules();
    }

    /** Makes the commands one at a time, in bursts of one kind. A burst ends when the player says false. */
    void play(Predicate<Command> player) {
        Command start = command(CommandType.start);
        start.setRules("extreme");
        start.setTimers(reported ? Driver.reported : Driver.ledger);
        Command leader = command(CommandType.spawn);
        leader.setActor(name("a", 0));
        assertThat(player.test(start) && player.test(leader)).isTrue();
        IntStream.range(0, BURSTS).forEach(number -> burst(number, player));
    }

    private String rulesText() {
        boolean chained = random.nextBoolean();
        int modifiers = oneOf(1, 30, 1_000);
        return """
                aggregation: unreal
                attributes:
                %1$s
                  Damage: {drains: [%2$s], onPassed: [%3$s]}
                executions:
                  Spray: {outputs: [%4$s]}
                effects:
                  Boost: {duration: 100, tags: [Boost], cues: [%5$s], modifiers: [%6$s]}
                  Follow: {duration: infinite, modifiers: [%7$s]}
                  Snap: {duration: infinite, modifiers: [%8$s]}
                  Tick: {duration: infinite, period: 0.001, cues: [%5$s], executions: [Spray]}
                  Flip: {duration: 0.001, cues: [%5$s], onExpire: [%9$s]}
                  Burst: {modifiers: [%8$s], onApply: [Burst, Burst, Snap]}
                  Hit: {cues: [%5$s], modifiers: [{attribute: Damage, op: AddBase, magnitude: 2000}]}
                  Pool: {duration: infinite, absorb: {attribute: Damage, amount: 1}}
                  Unsent: {modifiers: [{attribute: %10$s, op: AddBase, magnitude: {formula: "%11$s"}}], onApply: [Unsent]}
                  Cleanse: {removeEffects: [Boost]}
                """.formatted(
                joined(attributes, "\n", i -> "  %s: {base: 1000000, min: 0, signalAtMin: %s%s}"
                        .formatted(attribute(i), name("S", i), chained && i > 0 ? ", max: " + attribute(i - 1) : "")),
                joined(attributes, ", ", this::attribute),
                joined(oneOf(1, 2), ", ", i -> "Hit"),
                joined(oneOf(1, 1_000), ", ", i -> "{attribute: %s, value: '-1'}".formatted(attribute(i))),
                joined(oneOf(1, 1, 3_000), ", ", i -> name("Cue", i)),
                joined(oneOf(1, 30), ", ", i -> modifier(i, "-1")),
                joined(
                        modifiers,
                        ", ",
                        i -> modifier(
                                i, "{attribute: %s, from: source, coefficient: -0.0001}".formatted(attribute(0)))),
                joined(
                        modifiers,
                        ", ",
                        i -> modifier(i, "{attribute: %s, from: source, snapshot: true}".formatted(attribute(i)))),
                joined(oneOf(1, 2), ", ", i -> "Flip"),
                attribute(0),
                joined(oneOf(1, 2_000), " + ", i -> "setByCaller('%s')".formatted(name("Unsent", i))));
    }

    private void burst(int number, Predicate<Command> player) {
        int kind = number == 0 ? 0 : random.nextInt(12);
        String effect = EFFECTS.get(random.nextInt(EFFECTS.size()));
        boolean onLeader = random.nextInt(3) == 0;
        int baggage = random.nextInt(number < BURSTS / 2 ? 40 : 10);
        // A full match refuses nearly everything, so the longest bursts come late.
        int most = number < BURSTS / 2 ? 50 : 20_000;
        int count =
                kind >= 9 ? 1 : Math.min(most, baggage <= 3 ? oneOf(1, 1, 8, 8, 1_200) : oneOf(1, 100, 1_000, 20_000));
        for (int i = 0; i < count; i++) {
            Command command = command(kind, effect, name("a", onLeader ? 0 : i % actors));
            load(command, baggage);
            if (i == 0) {
                assertThat(CommandForm.problem(command)).isEmpty();
            }
            if (!player.test(command)) {
                return;
            }
        }
    }

    private Command command(int kind, String effect, String actor) {
        Command command = command(
                switch (kind) {
                    case 0 -> CommandType.spawn;
                    case 1 -> CommandType.makeSpec;
                    case 2 -> CommandType.tag;
                    case 9 -> CommandType.remove;
                    case 10 -> random.nextInt(3) == 0 ? CommandType.despawn : CommandType.advance;
                    case 11 -> CommandType.advance;
                    default -> CommandType.apply;
                });
        switch (command.getType()) {
            case spawn -> command.setActor(name("a", actors++));
            case tag, despawn -> command.setActor(actor);
            case makeSpec -> command.setSpec(name("s", seq));
            case apply, remove -> command.setTarget(actor);
            default -> command.setTMicros(tMicros += oneOf(1_000, 200_000_000));
        }
        if (CommandForm.fieldsOf(command.getType()).contains("effect")) {
            command.setEffect(effect);
            command.setSource(name("a", 0));
        }
        return command;
    }

    /** Fills a command to near its limit, with one long text or thousands of short ones, which it shares with no other. */
    private void load(Command command, int baggage) {
        List<String> fields = CommandForm.fieldsOf(command.getType());
        if (baggage == 0) {
            command.setMeta(Map.of("note", "x".repeat(60_000)));
        } else if (baggage == 1) {
            command.setMeta(shortTexts(3_000).collect(toMap(key -> key, String::new)));
        } else if (baggage == 2 && fields.contains("setByCaller")) {
            command.setSetByCaller(shortTexts(4_000).collect(toMap(key -> key, key -> 1f)));
        } else if (baggage == 3 && fields.contains("tags")) {
            command.setTags(shortTexts(7_000).toList());
        } else if (fields.contains("add")) {
            command.setAdd(shortTexts(baggage == 3 ? 5_000 : 5)
                    .map(tag -> tag + command.getSeq() % 9)
                    .toList());
        }
    }

    private static Stream<String> shortTexts(int count) {
        return IntStream.range(0, count).mapToObj(i -> "t" + Integer.toString(i, 36));
    }

    private Command command(CommandType type) {
        Command command = Commands.of(name("m", 0), type);
        command.setSeq(++seq);
        return command;
    }

    private String modifier(int i, String magnitude) {
        return "{attribute: %s, op: AddBase, magnitude: %s}".formatted(attribute(i), magnitude);
    }

    private String attribute(int i) {
        return name("A", i % attributes);
    }

    String name(String prefix, long number) {
        return prefix + number + padding;
    }

    private int oneOf(int... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String joined(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
    }
}
