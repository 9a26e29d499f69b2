package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.randomfights.RandomFight;
import effectledger.randomfights.RandomRecording;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.TagCount;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold whatever a game says. Set {@code -Dseeds} to try more. */
class RecordingPropertiesTest {
    private static final int LENGTH = 200;
    private static final Rules NONE = Rulebook.EMPTY.model();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRecordedMatchIsTheSameFoldedOrRestoredAfterEveryCommand(long seed) {
        List<Command> commands = withGaps(RandomRecording.of("m", seed, LENGTH));
        EnginePropertiesTest.checkFolding(NONE, commands);
        EnginePropertiesTest.checkStoring(NONE, commands);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void soIsADecidedMatchThatTheGameCorrects(long seed) {
        RandomFight fight = RandomFight.of(seed, LENGTH);
        List<Command> commands = withGaps(RandomRecording.correcting(fight, seed));
        EnginePropertiesTest.checkFolding(fight.rules(), commands);
        EnginePropertiesTest.checkStoring(fight.rules(), commands);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rulesChangeNothingThatIsRecorded(long seed) {
        Played plain = new Played(NONE);
        Played ruled = new Played(RandomFight.of(seed, LENGTH).rules());
        ruled.decider.withVerdicts(verdict -> assertThat(verdict.why()).isNotEqualTo(Verdict.Why.CHECK_FAILED));
        for (Command command : RandomRecording.of("m", seed, LENGTH)) {
            assertThat(hits(ruled.decide(command))).isEqualTo(hits(plain.decide(command)));
            assertThat(values(ruled.state)).isEqualTo(values(plain.state));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachNameHasOneSpellingInAllTheEvents(long seed) {
        List<Event> events = new Played(NONE).decideAll(RandomRecording.of("m", seed, LENGTH)).events;
        List<String> names = events.stream()
                .flatMap(event -> Stream.of(
                        Stream.ofNullable(event.getInstance() == null ? null : event.getEffect()),
                        Stream.ofNullable(event.getAbilities()).flatMap(List::stream),
                        event.getChanges().stream().map(AttributeValue::getAttribute),
                        event.getLooseTags().stream().map(TagCount::getTag)))
                .flatMap(stream -> stream)
                .distinct()
                .toList();
        assertThat(names)
                .hasSizeGreaterThan(10)
                .map(name -> name.toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates();
    }

    private static List<Command> withGaps(List<Command> commands) {
        return commands.stream().filter(command -> command.getSeq() % 17 != 0).toList();
    }

    private static List<?> hits(List<Event> events) {
        return events.stream()
                .filter(event -> !event.getWrites().isEmpty() || Conventions.isDeath(event))
                .map(event -> List.of(event.getActor(), event.getWrites(), Objects.toString(event.getEffect())))
                .toList();
    }

    private static List<?> values(MatchState state) {
        return state.actors().stream()
                .map(actor -> List.of(
                        actor.id(),
                        actor.attributes(),
                        actor.tags(),
                        actor.toState().getAbilities(),
                        actor.instances().stream()
                                .map(each -> List.of(each.number(), each.application(), each.status()))
                                .toList()))
                .toList();
    }
}
