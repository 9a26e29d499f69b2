package effectledger.processor;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.CommandForm;
import effectledger.engine.Commands;
import effectledger.engine.Rulebook;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedAbsorb;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.ReportedWrite;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A seeded recorded match, all legal, whose lists are tiny, middling or as long as a command may hold. Half of them are
 * checked as they are played, against the rules of an {@link ExtremeFight}.
 */
final class ExtremeRecording {
    private static final List<CommandType> TYPES = List.of(
            CommandType.spawn,
            CommandType.apply,
            CommandType.apply,
            CommandType.apply,
            CommandType.sync,
            CommandType.sync,
            CommandType.set,
            CommandType.tag,
            CommandType.grant,
            CommandType.adjust,
            CommandType.period,
            CommandType.expire,
            CommandType.remove,
            CommandType.despawn);
    private static final int BURSTS = 24;
    private static final int LONGEST_LIST = 8_192;

    private final Random random;
    private final ExtremeFight names;
    private int actors = 1;
    private long seq;
    private long tMicros;

    final Rules rules;

    /** What a run of commands has in common. With {@code fresh}, each brings names that no other has used. */
    private record Burst(
            CommandType type, String effect, String list, boolean onLeader, boolean fresh, boolean spread) {}

    ExtremeRecording(long seed) {
        random = new Random(new Random(-seed).nextLong());
        names = new ExtremeFight(seed);
        rules = seed % 2 == 0 ? Rulebook.EMPTY.model() : names.rules;
    }

    /** Makes the commands one at a time, in bursts of one kind. A burst ends when the player says false. */
    void play(Predicate<Command> player) {
        Command start = next(CommandType.start);
        start.setAuthority(Authority.game);
        start.setRules(rules.getName());
        start.setHealth(List.of(names.name("A", 0)));
        Command leader = next(CommandType.spawn);
        leader.setActor(names.name("a", 0));
        assertThat(player.test(start) && player.test(leader)).isTrue();
        for (int number = 0; number < BURSTS; number++) {
            CommandType type = number == 0 ? CommandType.spawn : oneOf(TYPES);
            List<String> lists = CommandForm.fieldsOf(type).stream()
                    .filter(field -> listOf(field, 0, 0, false) != null)
                    .toList();
            Burst burst = new Burst(
                    type,
                    oneOf(ExtremeFight.EFFECTS),
                    lists.isEmpty() ? null : oneOf(lists),
                    random.nextBoolean(),
                    random.nextInt(3) == 0,
                    random.nextBoolean());
            int length = oneOf(List.of(1, 30, LONGEST_LIST));
            play(burst, length, length == 1 ? oneOf(List.of(1, 100, 1_200)) : oneOf(List.of(1, 12, 40)), player);
        }
    }

    private void play(Burst burst, int wantedLength, int count, Predicate<Command> player) {
        int length = wantedLength;
        for (int i = 0; i < count; i++) {
            Command command = command(burst, i);
            do {
                if (burst.list() != null) {
                    command.put(
                            burst.list(),
                            listOf(burst.list(), length, burst.fresh() ? seq * length : 0, burst.spread()));
                }
            } while (CommandForm.problem(command).isPresent() && (length = length * 7 / 8) > 0);
            assertThat(CommandForm.problem(command)).isEmpty();
            if (!player.test(command)) {
                return;
            }
        }
    }

    private Command command(Burst burst, int place) {
        Command command = next(burst.type());
        command.setTMicros(tMicros += oneOf(List.of(0, 0, 1_000, 2_000_000)));
        boolean spawns = burst.type() == CommandType.spawn;
        String actor = names.name("a", spawns ? actors++ : burst.onLeader() ? 0 : place % actors);
        List<String> fields = CommandForm.fieldsOf(burst.type());
        command.put(fields.contains("target") ? "target" : "actor", actor);
        if (fields.contains("effect")) {
            command.setEffect(burst.effect());
            command.setSource(names.name("a", 0));
        }
        if (fields.contains("changes")) {
            command.setChanges(List.of(new ReportedChange(names.name("A", 0), (float) (++place % 2), null, null)));
        }
        if (burst.type() == CommandType.apply && !"writes".equals(burst.list())) {
            command.setHandle(names.name("h", seq));
            command.setDuration(1.0);
        }
        command.setMore(burst.type() == CommandType.sync && burst.spread());
        return command;
    }

    /** A value for a field that takes a list or a map, whose names count from {@code first}; null for any other. */
    private Object listOf(String field, int length, long first, boolean overActors) {
        IntFunction<String> name = i -> names.name("A", first + i);
        IntFunction<String> attribute = i -> name.apply(overActors ? i / actors : i);
        IntFunction<String> actor = i -> overActors ? names.name("a", i % actors) : null;
        IntFunction<Object> item =
                switch (field) {
                    case "changes" ->
                        i -> new ReportedChange(attribute.apply(i), (float) (seq % 2), null, actor.apply(i));
                    case "writes" -> i -> new ReportedWrite(attribute.apply(i), Op.AddBase, -1f, actor.apply(i));
                    case "modifiers" -> i -> new ReportedModifier(name.apply(i), Op.AddBase, 1f, i % 10);
                    case "absorbedBy" -> i -> new ReportedAbsorb(overActors ? name.apply(i) : null, null, 1f);
                    case "effects" ->
                        i -> ReportedEffect.newBuilder()
                                .setEffect(overActors ? name.apply(i) : "Follow")
                                .setHandle(name.apply(i))
                                .setSource(names.name("a", 0))
                                .build();
                    case "tags", "grantTags", "abilities", "add" -> name::apply;
                    default -> null;
                };
        if (field.equals("setByCaller")) {
            return IntStream.range(0, length).boxed().collect(toMap(name::apply, i -> 1f));
        }
        return item == null ? null : IntStream.range(0, length).mapToObj(item).toList();
    }

    private Command next(CommandType type) {
        Command command = Commands.of(names.name("m", 0), type);
        command.setSeq(++seq);
        return command;
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
