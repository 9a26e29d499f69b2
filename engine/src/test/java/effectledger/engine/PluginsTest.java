package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.plugin.ExecutionCalculation;
import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Outputs;
import effectledger.engine.plugin.Reading;
import effectledger.schemas.Aggregation;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.CommandType;
import effectledger.schemas.EffectRule;
import effectledger.schemas.EventType;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.schemas.Side;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class PluginsTest {
    private static final Reading POWER = Reading.current(Side.target, "Power");
    private static final Rules RULES = Rules.newBuilder()
            .setName("plug-ins")
            .setAggregation(Aggregation.unreal)
            .setAttributes(List.of(
                    AttributeRule.newBuilder().setName("Power").setBase(10).build(),
                    AttributeRule.newBuilder().setName("Armor").build()))
            .setExecutions(List.of(ExecutionRule.newBuilder()
                    .setName("Forge")
                    .setCalculation("smith")
                    .build()))
            .setEffects(List.of(
                    EffectRule.newBuilder()
                            .setName("Forge")
                            .setExecutions(List.of("Forge"))
                            .build(),
                    armorBySmith("Temper", Lifespan.instant),
                    armorBySmith("Plate", Lifespan.infinite)))
            .build();

    /** As an execution it adds 1 to Power, queues Plate, and only then works out what it adds to Armor. */
    private record Smith(Function<Inputs, Float> armor) implements MagnitudeCalculation, ExecutionCalculation {
        @Override
        public String name() {
            return "Smith";
        }

        @Override
        public String version() {
            return "7";
        }

        @Override
        public List<Reading> reads() {
            return List.of(POWER);
        }

        @Override
        public float magnitude(Inputs inputs) {
            return armor.apply(inputs);
        }

        @Override
        public void execute(Inputs inputs, Outputs outputs) {
            outputs.write(Side.target, "Power", Op.AddBase, 1);
            outputs.queue(Side.target, "Plate");
            outputs.write(Side.target, "Armor", Op.AddBase, armor.apply(inputs));
        }
    }

    @Test
    void anExecutionReadsBeforeItWritesAndALastingMagnitudeFollowsWhatItDeclared() {
        Played played = play(inputs -> 2 * inputs.read(POWER), "Plate", "Forge");
        assertThat(played.state.actor("x").base("Armor")).isEqualTo(20);
        assertThat(played.state.actor("x").current("Armor")).isEqualTo(20 + 22 + 22);
        assertThat(played.state.terms().getPlugins()).isEqualTo(Map.of("Smith", "7"));
        assertThat(findings(played)).isEmpty();
    }

    @Test
    void oneThatThrowsIsOneFindingAndLosesAllThatItAskedFor() {
        Played played = play(inputs -> List.<Float>of().iterator().next(), "Forge", "Temper");
        String finding = "plugin-failed: smith threw java.util.NoSuchElementException";
        assertThat(findings(played)).containsExactly(finding, finding);
        assertUntouched(played);
    }

    @Test
    void aCheckedExceptionFromAnotherLanguageIsAFindingToo() {
        Played played = play(inputs -> throwUndeclared(new IOException()), "Forge", "Temper");
        String finding = "plugin-failed: smith threw java.io.IOException";
        assertThat(findings(played)).containsExactly(finding, finding);
        assertUntouched(played);
    }

    @Test
    void aReadThatItDidNotDeclareFailsItAndNamesTheAttribute() {
        Played played = play(inputs -> inputs.read(Reading.base(Side.target, "Power")), "Forge");
        assertThat(findings(played))
                .containsExactly("plugin-failed: smith: it reads Power in a way that reads() does not declare");
        assertUntouched(played);
    }

    @Test
    void aDrawInALastingModifierFailsIt() {
        Played played = play(Inputs::random, "Plate");
        assertThat(findings(played)).containsExactly("plugin-failed: smith: a lasting modifier cannot use random()");
        assertThat(played.state.actor("x").current("Armor")).isZero();
    }

    @Test
    void oneThatIsAbsentIsListedAndEachUseIsAFinding() {
        Played played = play(Plugins.none(), "Forge", "Temper");
        String finding = "plugin-failed: smith is not installed";
        assertThat(played.book.missingPlugins()).containsExactly("smith");
        assertThat(findings(played)).containsExactly(finding, finding);
        assertUntouched(played);
    }

    private static Played play(Function<Inputs, Float> armor, String... effects) {
        return play(Plugins.of(List.of(new Smith(armor))), effects);
    }

    private static Played play(Plugins plugins, String... effects) {
        Played played = new Played(Rulebook.compile(RULES, plugins), new MatchState());
        played.answer(CommandType.start, command -> command.setRules(RULES.getName()));
        played.answer(CommandType.spawn, command -> command.setActor("x"));
        for (String effect : effects) {
            played.answer(CommandType.apply, command -> {
                command.setEffect(effect);
                command.setTarget("x");
            });
        }
        return played;
    }

    private static List<String> findings(Played played) {
        return played.events.stream()
                .filter(event -> event.getType() == EventType.Finding)
                .map(event -> event.getKind() + ": " + event.getDetail())
                .toList();
    }

    private static void assertUntouched(Played played) {
        Actor actor = played.state.actor("x");
        assertThat(actor.base("Power")).isEqualTo(10);
        assertThat(actor.current("Armor")).isZero();
        assertThat(actor.instances()).isEmpty();
    }

    private static EffectRule armorBySmith(String name, Lifespan lifespan) {
        MagnitudeRule magnitude =
                MagnitudeRule.newBuilder().setCalculation("smith").build();
        return EffectRule.newBuilder()
                .setName(name)
                .setLifespan(lifespan)
                .setModifiers(List.of(new ModifierRule("Armor", Op.AddBase, magnitude, 0, null)))
                .build();
    }

    @SuppressWarnings("unchecked")
    private static <T extends Exception> float throwUndeclared(Exception failure) throws T {
        throw (T) failure;
    }
}
