package effectledger.replay.checking;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.CommandForm;
import effectledger.engine.Commands;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.TooManyEvents;
import effectledger.engine.Verdict;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.scenario.Scenario;
import effectledger.formats.scenario.ScenarioReader;
import effectledger.randomfights.RandomFight;
import effectledger.schemas.ActorState;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceState;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.recorded.GameReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a game sends, checking changes no value, and all that it remembers is in the events. */
class CheckingPropertiesTest {
    private static final List<Consumer<Command>> SLIPS = List.of(
            command -> command.setChanges(null),
            command -> command.setWrites(null),
            command -> command.setModifiers(null),
            command -> command.setHandle(null),
            command -> command.setDuration(null),
            command -> command.setDuration(0.0),
            command -> command.setPeriod(0.3),
            command -> command.setStackCount(3),
            command -> command.setInhibited(true),
            command -> command.setAbsorbed(4f),
            command -> command.setSource("nobody"),
            command -> command.setEffect("Undeclared"),
            command -> command.setEffect(RandomFight.PLAIN_EFFECT),
            command -> misreport(command, change -> change.setCurrent(7f)),
            command -> misreport(command, change -> change.setBase(7f)));

    /** Values that follow other actors through two steps, a bound and a stack count, with no loop among them. */
    private static final String AURAS = """
            name: auras
            aggregation: unreal
            attributes:
              Health: {base: 500, min: 0, max: MaxHealth, keepRatio: true}
              MaxHealth: {base: 500}
              Leadership: {base: 10}
              Strength: {base: 40}
              Power: {base: 5}
              Damage: {drains: [Health]}
            effects:
              Rally: {duration: 3, modifiers: [{attribute: Leadership, op: MultiplyAdditive, magnitude: 1.2}]}
              Rage: {duration: 4, stacking: {limit: 3}, modifiers: [{attribute: Strength, op: AddBase, magnitude: 4}]}
              Inspire: {duration: 8, modifiers: [{attribute: Strength, op: AddBase, magnitude: {attribute: Leadership, from: source}}]}
              Guard: {duration: 8, modifiers: [{attribute: MaxHealth, op: AddBase, magnitude: {attribute: Strength, from: source}}]}
              Train: {duration: 8, modifiers: [{attribute: Power, op: AddBase, magnitude: {attribute: Strength, coefficient: 0.1}}]}
              Ward: {duration: 5, absorb: {attribute: Damage, amount: 20}}
              Shot: {modifiers: [{attribute: Damage, op: AddBase, magnitude: {attribute: Power, from: source}}]}
              Burn:
                duration: 2
                period: 1
                grantTags: [State.Burning]
                modifiers: [{attribute: Damage, op: AddBase, magnitude: {attribute: Power, from: source, snapshot: true}}]
            """;

    static LongStream seeds() {
        return LongStream.range(Long.getLong("firstSeed", 0), Long.getLong("seeds", 8));
    }

    @Test
    void everyCheckedScenarioSurvivesARestoreAfterEachCommand() throws IOException {
        List<Scenario> checked = Checkout.scenarios().stream()
                .filter(file -> file.getFileName().toString().contains("checking-"))
                .flatMap(file -> ScenarioReader.read(file).stream())
                .filter(scenario -> scenario.start().getAuthority() == Authority.game)
                .toList();
        assertThat(checked).isNotEmpty();
        checked.forEach(
                scenario -> assertSound(Rulebook.compile(scenario.rules(), Plugins.none()), scenario.commands("m")));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSloppyGameIsRecordedAlikeUnderItsOwnRulesAndAnothers(long seed) {
        RandomFight fight = RandomFight.of(seed, 80);
        List<Command> commands = sloppy(report(fight.rules(), fight.commands()), new Random(seed), 4);

        assertSound(Rulebook.compile(fight.rules(), Plugins.none()), commands);
        assertSound(Rulebook.compile(RandomFight.of(seed + 1, 1).rules(), Plugins.none()), commands);
    }

    /** A match that runs straight through keeps its staged actors, and one that was just restored has none. */
    @ParameterizedTest
    @MethodSource("seeds")
    void actorsKeptBetweenCommandsChangeNoEvent(long seed) {
        Rules rules = RulesReader.readText("auras", AURAS.getBytes(UTF_8)).rules();
        Rulebook book = Rulebook.compile(rules, Plugins.none());
        Random random = new Random(seed);
        List<Command> honest = report(rules, brawl(rules, random));
        List<Event> events = new ArrayList<>();
        Decider decider = new Decider(book, new MatchState());
        honest.forEach(command -> decider.decide(command, events::add));

        assertThat(events).hasSizeGreaterThan(100).noneMatch(event -> event.getType() == EventType.Finding);
        assertSound(book, seed % 4 == 0 ? honest : sloppy(honest, random, 20));
    }

    private static List<Command> brawl(Rules rules, Random random) {
        List<String> actors = List.of("a", "b", "c", "d");
        List<Command> commands = new ArrayList<>(List.of(Commands.of("m", CommandType.start)));
        actors.forEach(actor -> commands.add(about(actor, CommandType.spawn)));
        for (int turn = 0; turn < 70; turn++) {
            String target = actors.get(random.nextInt(actors.size()));
            Command apply = Commands.of("m", CommandType.apply);
            apply.setEffect(rules.getEffects()
                    .get(random.nextInt(rules.getEffects().size()))
                    .getName());
            apply.setSource(actors.get(random.nextInt(actors.size())));
            apply.setTarget(target);
            commands.addAll(
                    turn % 30 == 29
                            ? List.of(about(target, CommandType.despawn), about(target, CommandType.spawn))
                            : List.of(apply));
        }
        for (int place = 0; place < commands.size(); place++) {
            commands.get(place).setSeq(place + 1L);
            commands.get(place).setTMicros(place * 210_000L);
        }
        return commands;
    }

    private static Command about(String actor, CommandType type) {
        Command command = Commands.of("m", type);
        command.setActor(actor);
        return command;
    }

    private static void misreport(Command command, Consumer<ReportedChange> slip) {
        if (command.getChanges() != null) {
            command.getChanges().stream().limit(1).forEach(slip);
        }
    }

    private static void assertSound(Rulebook book, List<Command> commands) {
        MatchState straight = new MatchState();
        MatchState unchecked = new MatchState();
        MatchState folded = new MatchState();
        Decider decider = new Decider(book, straight);
        Decider recorder = new Decider(Rulebook.EMPTY, unchecked);
        for (Command command : commands) {
            MatchState restored = folded.started() ? MatchState.restore(folded.checkpoint()) : new MatchState();
            List<Event> events = new ArrayList<>();
            decider.decide(command, events::add);
            recorder.decide(command, event -> {});
            new Decider(book, restored)
                    .withVerdicts(verdict -> assertThat(verdict.why()).isNotEqualTo(Verdict.Why.CHECK_FAILED))
                    .decide(command, event -> {}, working -> {});
            events.forEach(folded::fold);

            assertThat(restored.hash()).as("restored before %s", command).isEqualTo(straight.hash());
            assertThat(events.stream().filter(CheckingPropertiesTest::isAboutValues))
                    .hasSizeLessThan(2);
        }
        assertThat(folded.checkpoint()).isEqualTo(straight.checkpoint());
        assertThat(values(straight)).isEqualTo(values(unchecked));
    }

    private static boolean isAboutValues(Event event) {
        return event.getType() == EventType.Finding && event.getKind().matches("wrong-.*|mismatch|illegal-effect");
    }

    private static List<Object> values(MatchState state) {
        List<Object> values = new ArrayList<>();
        for (ActorState actor : state.checkpoint().getActors()) {
            values.addAll(List.of(actor.getActor(), actor.getAttributes(), actor.getLooseTags()));
            for (InstanceState instance : actor.getInstances()) {
                values.addAll(Arrays.asList(instance.getApplication(), instance.getStatus()));
            }
        }
        return values;
    }

    /** As much of the fight as was played before any effects that never settle. */
    private static List<Command> report(Rules rules, List<Command> commands) {
        List<Event> events = new ArrayList<>();
        Decider decider = new Decider(Rulebook.compile(rules, Plugins.none()), new MatchState()).limitedTo(300);
        for (Command command : commands) {
            List<Event> more = new ArrayList<>();
            try {
                decider.decide(command, more::add);
            } catch (TooManyEvents endless) {
                break;
            }
            events.addAll(more);
        }
        return GameReport.of(rules, Driver.ledger, events).stream()
                .map(GameReport.Told::command)
                .limit(250)
                .toList();
    }

    /** Leaves out fields, makes some up, and loses commands: most without a gap to show for it. */
    private static List<Command> sloppy(List<Command> honest, Random random, int oneIn) {
        List<Command> commands = new ArrayList<>();
        long seq = 0;
        for (Command told : honest) {
            Command slipped = Command.newBuilder(told).build();
            SLIPS.get(random.nextInt(SLIPS.size())).accept(slipped);
            Command command =
                    random.nextInt(oneIn) == 0 && CommandForm.problem(slipped).isEmpty() ? slipped : told;
            if (seq > 0 && command.getType() != CommandType.spawn && random.nextInt(25) == 0) {
                seq += random.nextInt(12) == 0 ? 1 : 0;
            } else {
                commands.add(Command.newBuilder(command).setSeq(++seq).build());
            }
        }
        return commands;
    }
}
