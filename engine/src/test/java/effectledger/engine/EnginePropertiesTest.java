package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.rules.Modifier;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.ApplicationScope;
import effectledger.engine.values.DrawsAndFindings;
import effectledger.engine.values.Heartbeat;
import effectledger.engine.values.MatchValues;
import effectledger.randomfights.LaterKeys;
import effectledger.randomfights.RandomFight;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Hash;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.Rules;
import effectledger.schemas.kafka.StoreCodec;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.generic.IndexedRecord;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What must hold for any rules and any commands. Set {@code -Dseeds} to try more. */
class EnginePropertiesTest {
    private static final int LENGTH = 150;
    private static final StoreCodec<Event> EVENTS = new StoreCodec<>(Event.class);
    private static final StoreCodec<Checkpoint> CHECKPOINTS = new StoreCodec<>(Checkpoint.class);

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 40));
    }

    static Stream<Named<RandomFight>> fights() {
        return Stream.concat(
                seeds().mapToObj(seed -> Named.of("seed " + seed, RandomFight.of(seed, LENGTH))),
                seeds().filter(seed -> seed % 3 == 0)
                        .mapToObj(seed -> Named.of("seed " + seed + ", later keys", LaterKeys.fight(seed, LENGTH))));
    }

    @ParameterizedTest
    @MethodSource("fights")
    void foldingTheStoredEventsGivesTheStateThatDecideReached(RandomFight fight) {
        checkFolding(fight.rules(), fight.commands());
    }

    static void checkFolding(Rules rules, List<Command> commands) {
        Played played = new Played(rules);
        MatchState folded = new MatchState();
        for (Command command : commands) {
            assertThat(CommandForm.problem(command)).isEmpty();
            for (Event decided : played.decide(command)) {
                Event stored = EVENTS.decode(EVENTS.encode(decided));
                Hash link = Chain.link(folded.hash(), stored);
                folded.fold(stored);
                assertThat(folded.hash()).isEqualTo(link);
            }
            assertThat(folded.checkpoint()).isEqualTo(played.state.checkpoint());
        }
    }

    @ParameterizedTest
    @MethodSource("fights")
    void storingWhatChangedAfterEveryCommandAndGoingOnFromTheStoreChangesNothing(RandomFight fight) {
        checkStoring(fight.rules(), fight.commands());
    }

    static void checkStoring(Rules rules, List<Command> commands) {
        Played straight = new Played(rules);
        Store store = new Store();
        MatchState state = new MatchState();
        for (Command command : commands) {
            assertThat(new Played(straight.book, state).decide(command)).isEqualTo(straight.decide(command));
            state.drainChanges(store);
            Checkpoint saved = new Checkpoint(
                    state.header(), List.copyOf(store.actors.values()), List.copyOf(store.specs.values()));
            state = MatchState.restore(CHECKPOINTS.decode(CHECKPOINTS.encode(saved)));
            assertThat(state.folded.countedBytes(straight.book.compiled))
                    .isEqualTo(straight.state.folded.countedBytes(straight.book.compiled));
        }
    }

    @ParameterizedTest
    @MethodSource("fights")
    void extraAdvanceCommandsChangeNoValue(RandomFight fight) {
        Played plain = new Played(fight.rules());
        Played advanced = new Played(fight.rules());
        long seq = 0;
        for (Command command : fight.commands()) {
            for (long t = plain.state.clockMicros(); seq > 0 && t <= command.getTMicros(); t += 125_000) {
                Command advance = Commands.of(fight.match(), CommandType.advance);
                advance.setTMicros(t);
                advance.setSeq(++seq);
                advanced.decide(advance);
            }
            plain.decide(command);
            advanced.decide(Command.newBuilder(command).setSeq(++seq).build());
            assertThat(values(advanced.state)).isEqualTo(values(plain.state));
        }
    }

    @ParameterizedTest
    @MethodSource("fights")
    void aLastingEffectAppliedAndAtOnceRemovedRestoresCurrentExactly(RandomFight fight) {
        Played played = new Played(fight.rules());
        int compared = 0;
        for (Command command : fight.commands().subList(0, LENGTH - 1)) {
            played.decide(command);
            if (played.state.actor("a") == null || command.getSeq() % 5 != 0) {
                continue;
            }
            Played trial = new Played(played.book, MatchState.restore(played.state.checkpoint()));
            trial.decide(aboutPlain(command, CommandType.apply, 1));
            trial.decide(aboutPlain(command, CommandType.remove, 2));
            // A bound that moved may have cut a Base for good, and whatever follows that Base with it.
            if (trial.events.stream().noneMatch(event -> movesABase(event, played.state) || isSignal(event))
                    && trial.events.stream()
                                    .filter(event -> event.getStatus() != null)
                                    .count()
                            == 1) {
                assertThat(currents(trial.state)).isEqualTo(currents(played.state));
                compared++;
            }
        }
        assertThat(compared).isPositive();
    }

    @ParameterizedTest
    @MethodSource("fights")
    void noStateOrEventHoldsANumberThatIsNotFinite(RandomFight fight) {
        Played played = new Played(fight.rules());
        for (Command command : fight.commands()) {
            assertFinite(played.decide(command));
            assertFinite(played.state.checkpoint());
        }
    }

    @ParameterizedTest
    @MethodSource("fights")
    void everyCurrentIsWhatItsDerivationGivesAndEveryLiveMagnitudeIsFresh(RandomFight fight) {
        Played played = new Played(fight.rules());
        MatchValues values = new MatchValues(played.book.compiled, played.state.folded, Set.of(), new Heartbeat());
        for (Command command : fight.commands()) {
            played.decide(command);
            for (Actor actor : played.state.actors()) {
                for (AttributeValue value : actor.attributes()) {
                    Derivation derivation = Derivation.of(played.book, played.state, actor, value.getAttribute())
                            .orElseThrow();
                    assertThat(derivation.current()).isEqualTo(value.getCurrent());
                }
                actor.folded.instances.forEach(instance -> assertFresh(instance, values));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("fights")
    void eachCommandHasOneAnswerAndOneLastEventAndBeingWatchedChangesNone(RandomFight fight) {
        Played played = new Played(fight.rules());
        Played watched = new Played(fight.rules());
        for (Command command : fight.commands()) {
            List<Event> events = played.decide(command);
            assertThat(events.stream()
                            .filter(event -> event.getCommand() != null)
                            .map(Event::getCommand))
                    .containsExactly(command);
            assertThat(events.stream().filter(Event::getLastOfCommand)).containsExactly(events.get(events.size() - 1));
            watched.decider.decide(command, watched.events::add, hit -> {
                assertThat(hit.amountWithout(Set.of())).isEqualTo(hit.amount());
                assertThat(hit.influences()).doesNotHaveDuplicates();
            });
        }
        assertThat(watched.state.hash()).isEqualTo(played.state.hash());
    }

    @Test
    void theRandomFightsReachEveryKindOfEventThatNeedsNoLoop() {
        Set<EventType> missing = EnumSet.allOf(EventType.class);
        seeds().mapToObj(seed -> RandomFight.of(seed, LENGTH))
                .flatMap(fight -> new Played(fight.rules()).decideAll(fight.commands()).events.stream())
                .forEach(event -> missing.remove(event.getType()));
        assertThat(missing).containsExactly(EventType.Unknown, EventType.TickLost);
    }

    private static void assertFresh(FoldedInstance instance, MatchValues values) {
        for (Modifier modifier : instance.effectIn(values.book).lasting) {
            if (!instance.isFrozen(modifier.position) && instance.owner.has(modifier.attribute.name)) {
                float fresh = ApplicationScope.of(instance, values, DrawsAndFindings.SILENT)
                        .measure(modifier.magnitude, "");
                assertThat(Float.valueOf(instance.magnitude(modifier.position))).isEqualTo(Float.valueOf(fresh));
            }
        }
    }

    private static Command aboutPlain(Command after, CommandType type, int ahead) {
        Command command = Commands.of(after.getMatch(), type);
        command.setSeq(after.getSeq() + ahead);
        command.setTarget("a");
        command.setEffect(RandomFight.PLAIN_EFFECT);
        return command;
    }

    private static boolean movesABase(Event event, MatchState before) {
        return event.getChanges().stream()
                .anyMatch(change ->
                        change.getBase() != before.actor(event.getActor()).base(change.getAttribute()));
    }

    private static boolean isSignal(Event event) {
        return event.getType() == EventType.Signal;
    }

    private static List<List<AttributeValue>> currents(MatchState state) {
        return state.actors().stream().map(Actor::attributes).toList();
    }

    private static List<Object> values(MatchState state) {
        List<Object> values = new ArrayList<>(currents(state));
        for (Actor actor : state.actors()) {
            values.add(actor.tags());
            actor.instances().forEach(instance -> values.add(List.of(instance.number(), instance.status())));
        }
        return values;
    }

    private static void assertFinite(Object value) {
        if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
            throw new AssertionError("found " + number);
        } else if (value instanceof List<?> items) {
            items.forEach(EnginePropertiesTest::assertFinite);
        } else if (value instanceof IndexedRecord record) {
            record.getSchema().getFields().forEach(field -> assertFinite(record.get(field.pos())));
        }
    }

    private static final class Store implements StateSink {
        final Map<String, ActorState> actors = new TreeMap<>();
        final Map<String, HeldSpec> specs = new TreeMap<>();

        @Override
        public void actor(Actor actor) {
            actors.put(actor.id(), actor.toState());
        }

        @Override
        public void actorGone(String id) {
            assertThat(actors.remove(id)).isNotNull();
        }

        @Override
        public void spec(HeldSpec spec) {
            specs.put(spec.getId(), spec);
        }

        @Override
        public void specGone(String id) {
            assertThat(specs.remove(id)).isNotNull();
        }
    }
}
