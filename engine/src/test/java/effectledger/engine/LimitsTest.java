package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.schemas.AbilityRule;
import effectledger.schemas.ActorState;
import effectledger.schemas.Aggregation;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.schemas.kafka.StoreCodec;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final List<String> TALENTS = IntStream.range(0, 8)
            .mapToObj(i -> "Talent" + String.valueOf(i).repeat(200))
            .toList();

    private final Played played = new Played(Rules.newBuilder()
            .setName("limits")
            .setAggregation(Aggregation.unreal)
            .setAttributes(Stream.concat(Stream.of("Power"), TALENTS.stream())
                    .map(name -> AttributeRule.newBuilder().setName(name).build())
                    .toList())
            .setAbilities(List.of(
                    AbilityRule.newBuilder().setName("Drill").setCost("Train").build()))
            .setEffects(List.of(
                    effect("Mark", "1").setLifespan(Lifespan.infinite).build(),
                    effect("Link", "source.Power")
                            .setLifespan(Lifespan.infinite)
                            .build(),
                    effect("Tutor", "source." + String.join(" + source.", TALENTS))
                            .setLifespan(Lifespan.infinite)
                            .build(),
                    effect("Train", "1").build(),
                    effect("Drip", "1")
                            .setLifespan(Lifespan.infinite)
                            .setPeriodMicros(1_000L)
                            .setExecuteOnApplication(false)
                            .build()))
            .build());

    @BeforeEach
    void start() {
        played.answer(CommandType.start, command -> {
            command.setRules("limits");
            command.setFollowUps(Driver.reported);
        });
        spawn("a0");
    }

    @Test
    void theThousandAndFirstInstanceOnAnActorIsRefused() {
        IntStream.range(0, 1_000).forEach(i -> apply("Mark", null, "a0"));
        assertThat(apply("Mark", null, "a0").getReason()).isEqualTo("limit");
        assertThat(played.state.actor("a0").current("Power")).isEqualTo(1_000);
    }

    @Test
    void aChainOfAurasThroughEveryActorOfAFullMatchSettlesAndNoMoreCanSpawn() {
        for (int i = 1; i < 20_000; i++) {
            spawn("a" + i);
            apply("Link", "a" + (i - 1), "a" + i);
        }
        assertThat(spawn("late").getReason()).isEqualTo("limit");
        apply("Train", null, "a0");
        assertThat(played.state.actor("a19999").current("Power")).isEqualTo(1);
    }

    @Test
    void aChainOfBoundsThroughEveryAttributeSettlesOnASmallStack() throws Exception {
        List<AttributeRule> chain = IntStream.range(0, 1_000)
                .mapToObj(i -> AttributeRule.newBuilder()
                        .setName("A" + i)
                        .setBase(1_000 - i)
                        .setMax(i == 999 ? null : new Bound(null, "A" + (i + 1)))
                        .build())
                .toList();
        Played bounded = new Played(Rules.newBuilder()
                .setName("chain")
                .setAggregation(Aggregation.unreal)
                .setAttributes(chain)
                .build());
        bounded.answer(CommandType.start, command -> command.setRules("chain"));
        var spawn = new FutureTask<>(() -> bounded.answer(CommandType.spawn, command -> command.setActor("x")));
        new Thread(null, spawn, "small stack", 256 << 10).start();
        spawn.get();
        assertThat(bounded.state.actor("x").current("A0")).isEqualTo(1);
    }

    @Test
    void anActorIsRefusedMoreJustBeforeItsStoredStateWouldPassTheLimit() {
        Event answer;
        do {
            answer = played.answer(CommandType.apply, command -> {
                command.setEffect("Mark");
                command.setTarget("a0");
                command.setMeta(Map.of("note", "é".repeat(5_000)));
            });
        } while (answer.getReason() == null);
        assertThat(answer.getReason()).isEqualTo("limit");
        assertThat(storedBytes("a0")).isBetween(480 << 10, 512 << 10);
    }

    @Test
    void anActorStaysWithinTheLimitWhenItMustKeepTheLastValuesOfASource() {
        spawn("tutor");
        IntStream.range(0, 1_000).forEach(i -> apply("Tutor", "tutor", "a0"));
        played.answer(CommandType.despawn, command -> command.setActor("tutor"));
        assertThat(storedBytes("a0")).isBetween(450 << 10, 512 << 10);
    }

    @Test
    void anActorThatOwesTooManyCostsCannotActivateUntilItPaysOne() {
        played.answer(CommandType.grant, command -> {
            command.setActor("a0");
            command.setAdd(List.of("Drill"));
        });
        IntStream.range(0, 256).forEach(i -> assertThat(drill().getReason()).isNull());
        assertThat(drill().getReason()).isEqualTo("limit");
        apply("Train", "a0", "a0");
        assertThat(drill().getReason()).isNull();
    }

    @Test
    void afterFiftyThousandTimersTheClockStopsAndTheNextCommandCarriesOn() {
        apply("Drip", null, "a0");
        Event refused = played.answer(CommandType.advance, command -> command.setTMicros(60_000_000L));
        assertThat(refused.getReason()).isEqualTo("limit");
        assertThat(played.state.clockMicros()).isEqualTo(50_000_000L);
        played.answer(CommandType.advance, command -> command.setTMicros(60_000_000L));
        assertThat(played.state.actor("a0").base("Power")).isEqualTo(60_000);
    }

    @Test
    void timersThatEachReachManyActorsStopAtTheLimitOnTheirEvents() {
        for (int i = 1; i < 10; i++) {
            spawn("a" + i);
            apply("Link", "a0", "a" + i);
        }
        apply("Drip", null, "a0");
        long before = played.state.seq();
        Event refused = played.answer(CommandType.advance, command -> command.setTMicros(20_000_000L));
        assertThat(refused.getReason()).isEqualTo("limit");
        assertThat(refused.getSeq() - before).isEqualTo(150_001);
        assertThat(played.state.clockMicros()).isEqualTo(15_000_000L);
        played.answer(CommandType.advance, command -> command.setTMicros(20_000_000L));
        assertThat(played.state.actor("a9").current("Power")).isEqualTo(20_000);
    }

    @Test
    void aCallersLimitOnEventsHoldsForEachTimerAndEachAnswerApart() {
        for (int i = 1; i < 10; i++) {
            spawn("a" + i);
            apply("Link", "a0", "a" + i);
        }
        apply("Drip", null, "a0");
        played.decider.limitedTo(10);

        assertThat(trainAt(5_000).getReason()).isNull();
        assertThat(played.state.actor("a9").current("Power")).isEqualTo(6);

        played.decider.limitedTo(9);
        assertThatThrownBy(() -> trainAt(5_000)).isInstanceOf(TooManyEvents.class);
    }

    @Test
    void aBacklogOfFindingsDoesNotCountTowardsACallersLimit() {
        played.answer(CommandType.grant, command -> {
            command.setActor("a0");
            command.setAdd(List.of("Drill"));
        });
        IntStream.range(0, 20).forEach(i -> drill());
        played.decider.limitedTo(1);

        trainAt(60_000_000);

        assertThat(played.events)
                .filteredOn(event -> "skipped-cost".equals(event.getKind()))
                .hasSize(20);
    }

    private Event trainAt(long tMicros) {
        return played.answer(CommandType.apply, command -> {
            command.setEffect("Train");
            command.setTarget("a0");
            command.setTMicros(tMicros);
        });
    }

    private int storedBytes(String actor) {
        return new StoreCodec<>(ActorState.class)
                .encode(played.state.actor(actor).toState())
                .length;
    }

    private Event drill() {
        return played.answer(CommandType.activate, command -> {
            command.setActor("a0");
            command.setAbility("Drill");
        });
    }

    private Event spawn(String actor) {
        return played.answer(CommandType.spawn, command -> command.setActor(actor));
    }

    private Event apply(String effect, String source, String target) {
        return played.answer(CommandType.apply, command -> {
            command.setEffect(effect);
            command.setSource(source);
            command.setTarget(target);
        });
    }

    private static EffectRule.Builder effect(String name, String formula) {
        MagnitudeRule magnitude = MagnitudeRule.newBuilder().setFormula(formula).build();
        return EffectRule.newBuilder()
                .setName(name)
                .setModifiers(List.of(new ModifierRule("Power", Op.AddBase, magnitude, 0, null)));
    }
}
