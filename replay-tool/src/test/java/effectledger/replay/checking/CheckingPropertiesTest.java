package effectledger.replay.checking;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.CommandForm;
import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.TooManyEvents;
import effectledger.engine.Verdict;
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
            command -> command.setEffect(RandomFight.PLAIN_EFFECT));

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
        List<Command> commands = sloppy(report(fight), new Random(seed));

        assertSound(Rulebook.compile(fight.rules(), Plugins.none()), commands);
        assertSound(Rulebook.compile(RandomFight.of(seed + 1, 1).rules(), Plugins.none()), commands);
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
    private static List<Command> report(RandomFight fight) {
        List<Event> events = new ArrayList<>();
        Decider decider = new Decider(Rulebook.compile(fight.rules(), Plugins.none()), new MatchState()).limitedTo(300);
        for (Command command : fight.commands()) {
            List<Event> more = new ArrayList<>();
            try {
                decider.decide(command, more::add);
            } catch (TooManyEvents endless) {
                break;
            }
            events.addAll(more);
        }
        return GameReport.of(fight.rules(), Driver.ledger, events).stream()
                .map(GameReport.Told::command)
                .limit(250)
                .toList();
    }

    /** Leaves out fields, makes some up, and loses commands: most without a gap to show for it. */
    private static List<Command> sloppy(List<Command> honest, Random random) {
        List<Command> commands = new ArrayList<>();
        long seq = 0;
        for (Command told : honest) {
            Command slipped = Command.newBuilder(told).build();
            SLIPS.get(random.nextInt(SLIPS.size())).accept(slipped);
            Command command =
                    random.nextInt(4) == 0 && CommandForm.problem(slipped).isEmpty() ? slipped : told;
            if (seq > 0 && command.getType() != CommandType.spawn && random.nextInt(25) == 0) {
                seq += random.nextInt(12) == 0 ? 1 : 0;
            } else {
                commands.add(Command.newBuilder(command).setSeq(++seq).build());
            }
        }
        return commands;
    }
}
