package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.schemas.ActorState;
import effectledger.schemas.Aggregation;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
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
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private final Played played = new Played(Rules.newBuilder()
            .setName("limits")
            .setAggregation(Aggregation.unreal)
            .setAttributes(List.of(AttributeRule.newBuilder().setName("Power").build()))
            .setEffects(List.of(
                    effect("Mark", "1").setLifespan(Lifespan.infinite).build(),
                    effect("Link", "source.Power")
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
        answer(CommandType.start, command -> command.setRules("limits"));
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
    void anActorIsRefusedMoreJustBeforeItsStoredStateWouldPassTheLimit() {
        Event answer;
        do {
            answer = answer(CommandType.apply, command -> {
                command.setEffect("Mark");
                command.setTarget("a0");
                command.setMeta(Map.of("note", "é".repeat(5_000)));
            });
        } while (answer.getReason() == null);
        assertThat(answer.getReason()).isEqualTo("limit");
        assertThat(new StoreCodec<>(ActorState.class)
                        .encode(played.state.actor("a0").toState())
                        .length)
                .isBetween(480 << 10, 512 << 10);
    }

    @Test
    void afterFiftyThousandTimersTheClockStopsAndTheNextCommandCarriesOn() {
        apply("Drip", null, "a0");
        Event refused = answer(CommandType.advance, command -> command.setTMicros(60_000_000L));
        assertThat(refused.getReason()).isEqualTo("limit");
        assertThat(played.state.clockMicros()).isEqualTo(50_000_000L);
        answer(CommandType.advance, command -> command.setTMicros(60_000_000L));
        assertThat(played.state.actor("a0").base("Power")).isEqualTo(60_000);
    }

    private Event spawn(String actor) {
        return answer(CommandType.spawn, command -> command.setActor(actor));
    }

    private Event apply(String effect, String source, String target) {
        return answer(CommandType.apply, command -> {
            command.setEffect(effect);
            command.setSource(source);
            command.setTarget(target);
        });
    }

    private Event answer(CommandType type, Consumer<Command> fields) {
        Command command = Commands.of("m", type);
        command.setSeq(played.state.commandSeq() + 1);
        fields.accept(command);
        return played.decide(command).stream()
                .filter(event -> event.getCommand() != null)
                .findFirst()
                .orElseThrow();
    }

    private static EffectRule.Builder effect(String name, String formula) {
        MagnitudeRule magnitude = MagnitudeRule.newBuilder().setFormula(formula).build();
        return EffectRule.newBuilder()
                .setName(name)
                .setModifiers(List.of(new ModifierRule("Power", Op.AddBase, magnitude, 0, null)));
    }
}
