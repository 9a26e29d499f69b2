package effectledger.randomfights;

import effectledger.schemas.AttributeRead;
import effectledger.schemas.CalculationModifierRule;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.CurveKey;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionUseRule;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.KeyInterpolation;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Query;
import effectledger.schemas.Rules;
import effectledger.schemas.Side;
import effectledger.schemas.ValueRule;
import java.util.List;
import java.util.Map;

/** Gives a random fight the keys that the first release lacks. It draws on its own, so that plain fights stay as they are. */
public final class LaterKeys {
    private static final List<String> FORMULAS = List.of(
            "stacksOf(target, 'E1') + stacksOf(target, 'E2') * 2", "log(source.Power) + level % 3", "exp(level / 4)");

    private final Chance chance;

    private LaterKeys(long seed) {
        chance = new Chance(~seed);
    }

    /** {@link RandomFight#of} that seed, with those keys in its rules and its {@code adjust} commands. */
    public static RandomFight fight(long seed, int length) {
        RandomFight fight = RandomFight.of(seed, length);
        LaterKeys keys = new LaterKeys(seed);
        Rules rules = Rules.newBuilder(fight.rules()).build();
        rules.getCurves().get(0).getKeys().forEach(keys::bend);
        rules.getAttributes().stream()
                .filter(attribute -> attribute.getMax() != null)
                .forEach(attribute -> attribute.setOnMax(List.of(keys.cost())));
        rules.getExecutions().get(0).getOutputs().get(0).setFormula("raw + variable('Data.V') + passedIn('Kind')");
        rules.getEffects().subList(0, RandomRules.EFFECTS).forEach(keys::enrich);
        return new RandomFight(
                fight.match(),
                rules,
                fight.commands().stream().map(keys::enriched).toList());
    }

    private void bend(CurveKey key) {
        key.setInterpolation(chance.maybe(2, () -> KeyInterpolation.cubic));
        key.setArrive(chance.number());
        key.setLeave(chance.number());
    }

    private void enrich(EffectRule effect) {
        if (effect.getPeriodMicros() != null && chance.oneIn(2)) {
            effect.setPeriodMicros(null);
            effect.setPeriod(formula("(level - 1) / 2"));
        }
        if (effect.getLifespan() == Lifespan.timed) {
            effect.setMaxDuration(chance.maybe(3, () -> formula("level - 1")));
        }
        effect.setRemoveBySource(chance.maybe(8, () -> new Query(tag(), List.of(), List.of(), List.of())));
        effect.setOnEnd(chance.maybeOne(4, this::cost));
        effect.setExecutionUses(
                effect.getExecutions().stream().map(name -> use()).toList());
        effect.getModifiers().forEach(this::enrich);
    }

    private void enrich(ModifierRule modifier) {
        AttributeRead read = modifier.getMagnitude().getRead();
        if (read != null) {
            read.setSourceFilter(chance.maybeOne(2, this::tag));
            read.setTargetFilter(chance.maybeOne(3, this::tag));
        } else if (chance.oneIn(3)) {
            modifier.setMagnitude(
                    chance.oneIn(4)
                            ? MagnitudeRule.newBuilder().setReported(true).build()
                            : formula(chance.among(FORMULAS)));
        }
    }

    private ExecutionUseRule use() {
        return new ExecutionUseRule(
                chance.upTo(3, () -> {
                    String name = chance.among(List.of("Power", "Armor", "Data.V"));
                    ModifierRule modifier =
                            new ModifierRule(name, chance.among(Op.values()), formula(chance.among(FORMULAS)), 0, null);
                    return new CalculationModifierRule(modifier, chance.among(Side.values()), name.equals("Data.V"));
                }),
                chance.maybeOne(2, this::tag),
                chance.maybeOne(3, this::cost));
    }

    private FollowUpRule cost() {
        return new FollowUpRule(
                "Cost",
                chance.among(Side.values()),
                null,
                "level + stacks",
                List.of(new ValueRule("Data.X", chance.among(FORMULAS))));
    }

    private Command enriched(Command command) {
        if (command.getType() != CommandType.adjust) {
            return command;
        }
        return Command.newBuilder(command)
                .setLevel(1f + chance.below(5))
                .setSetByCaller(Map.of("Data.X", chance.number()))
                .setRemaining(chance.maybe(2, command::getRemaining))
                .build();
    }

    private static MagnitudeRule formula(String text) {
        return MagnitudeRule.newBuilder().setFormula(text).build();
    }

    private String tag() {
        return chance.among(RandomRules.TAGS);
    }
}
