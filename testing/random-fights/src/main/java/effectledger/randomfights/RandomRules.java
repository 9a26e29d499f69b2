package effectledger.randomfights;

import effectledger.schemas.AbilityRule;
import effectledger.schemas.AbsorbRule;
import effectledger.schemas.Aggregation;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.AttributeRead;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.BackingRule;
import effectledger.schemas.Bound;
import effectledger.schemas.Clamp;
import effectledger.schemas.Condition;
import effectledger.schemas.ConditionalRule;
import effectledger.schemas.CurveKey;
import effectledger.schemas.CurveRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Interpolation;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.OnResume;
import effectledger.schemas.Op;
import effectledger.schemas.OutputRule;
import effectledger.schemas.Query;
import effectledger.schemas.RangeRule;
import effectledger.schemas.Rules;
import effectledger.schemas.Scalable;
import effectledger.schemas.Side;
import effectledger.schemas.StackDuration;
import effectledger.schemas.StackExpiry;
import effectledger.schemas.StackingRule;
import effectledger.schemas.StepRule;
import effectledger.schemas.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Valid rules. An effect's follow-ups are later effects, so that fights stay small. */
final class RandomRules {
    static final int EFFECTS = 10;
    static final List<String> TAGS = List.of("State.A", "State.A.Deep", "State.B", "Kind.Buff", "Kind.Debuff");
    static final List<String> STATS = List.of("Power", "Armor", "Speed", "MaxHealth", "Health", "Shield");
    private static final List<String> METAS = List.of("Damage", "Damage", "Healing");
    private static final List<String> FORMULAS = List.of(
            "hasTag(target, 'State') ? level * 2.5 : min(source.Power / 7, 12)",
            "countEffects(target, 'Kind') + stacks",
            "snapshot(source.Power) - base(target.Armor)",
            "10 / setByCaller('Data.X')",
            "isSelf ? target.Speed / 20 : curve('Ramp', source.Armor)");

    private final Chance chance;

    RandomRules(Chance chance) {
        this.chance = chance;
    }

    Rules rules(String name) {
        List<EffectRule> effects = new ArrayList<>();
        for (int number = 0; number < EFFECTS; number++) {
            effects.add(effect(number));
        }
        effects.addAll(fixedEffects());
        return Rules.newBuilder()
                .setName(name)
                .setAggregation(chance.among(Aggregation.values()))
                .setCurves(List.of(new CurveRule(
                        "Ramp",
                        List.of(new CurveKey(1f, 2f, null, 0f, 0f), new CurveKey(4f, 9f, null, 0f, 0f)),
                        chance.among(Interpolation.values()))))
                .setSetByCaller(List.of(new RangeRule("Data.X", -5f, 28f)))
                .setAttributes(attributes())
                .setArchetypes(List.of(
                        new ArchetypeRule(
                                "Hero", null, Map.of("Power", 30f), List.of(), List.of("Strike"), after(-1, 2)),
                        new ArchetypeRule("Crate", List.of(), Map.of(), List.of("State.B"), List.of(), List.of())))
                .setExecutions(List.of(weapon()))
                .setEffects(effects)
                .setAbilities(List.of(new AbilityRule(
                        "Strike", List.of("Kind.Buff"), null, "Cost", "Cooldown", after(-1, 2), after(-1, 1))))
                .build();
    }

    private List<AttributeRule> attributes() {
        Bound zero = new Bound(0f, null);
        return List.of(
                attribute("Power", 20).setAttributeSet("Combat").build(),
                attribute("Armor", 10)
                        .setMin(zero)
                        .setClamp(chance.among(Clamp.values()))
                        .build(),
                attribute("Speed", 60).setWorstPenaltyOnly(chance.oneIn(2)).build(),
                attribute("Health", 80)
                        .setMin(zero)
                        .setMax(new Bound(null, "MaxHealth"))
                        .setClamp(chance.among(Clamp.values()))
                        .setKeepRatio(chance.oneIn(2))
                        .setSignalAtMin("Event.Death")
                        .setOnMin(List.of(followUp("Cooldown", Side.target)))
                        .build(),
                attribute("MaxHealth", 100).setMin(new Bound(1f, null)).build(),
                attribute("Shield", 5).setMin(zero).build(),
                attribute("Damage", 0)
                        .setDrains(List.of("Shield", "Health"))
                        .setOnPassed(chance.maybeOne(2, () -> followUp("Cost", Side.source)))
                        .build(),
                attribute("Healing", 0).setFills(List.of("Health")).build());
    }

    private static AttributeRule.Builder attribute(String name, float base) {
        return AttributeRule.newBuilder().setName(name).setBase(base);
    }

    private static FollowUpRule followUp(String effect, Side to) {
        return FollowUpRule.newBuilder().setEffect(effect).setTo(to).build();
    }

    private ExecutionRule weapon() {
        return new ExecutionRule(
                "Weapon",
                null,
                List.of(new StepRule("raw", "source.Power * (random() < 0.3 ? 2 : 1) - snapshot(target.Armor)")),
                List.of(
                        new OutputRule("Damage", Op.AddBase, "raw", Side.target),
                        new OutputRule("Healing", Op.AddBase, "raw / 4", Side.source),
                        new OutputRule("Armor", Op.AddBase, "-1", Side.target)),
                List.of(new ConditionalRule(followUp("Cost", Side.target), "raw > 30")),
                false);
    }

    private List<EffectRule> fixedEffects() {
        MagnitudeRule price =
                MagnitudeRule.newBuilder().setScalable(new Scalable(-4f, null)).build();
        return List.of(
                EffectRule.newBuilder()
                        .setName("Cost")
                        .setModifiers(List.of(new ModifierRule("Speed", Op.AddBase, price, 0, null)))
                        .build(),
                EffectRule.newBuilder()
                        .setName("Cooldown")
                        .setLifespan(Lifespan.timed)
                        .setDurationMicros(1_500_000L)
                        .setGrantTags(List.of("Cooldown.Strike"))
                        .build(),
                EffectRule.newBuilder()
                        .setName(RandomFight.PLAIN_EFFECT)
                        .setLifespan(Lifespan.infinite)
                        .setModifiers(List.of(modifier(List.of("Power", "Armor", "Speed")), modifier(List.of("Speed"))))
                        .build());
    }

    private EffectRule effect(int number) {
        EffectRule.Builder effect = EffectRule.newBuilder()
                .setName("E" + number)
                .setTags(chance.maybeOne(1, this::tag))
                .setChance(chance.maybe(
                        6, () -> MagnitudeRule.newBuilder().setFormula("0.6").build()))
                .setRequireToApply(chance.maybe(8, this::query))
                .setRemoveEffects(chance.maybe(8, this::query))
                .setRemoveStacks(chance.maybe(2, () -> 1))
                .setNeedsAbility(chance.maybe(10, () -> new BackingRule("Strike", 1_000_000L)))
                .setCues(chance.maybeOne(4, () -> "Cue.Spark"))
                .setOnApply(after(number, 5));
        boolean executes = chance.oneIn(3) || lasting(effect, number);
        List<String> written = new ArrayList<>(STATS);
        if (executes) {
            written.addAll(METAS);
            effect.setExecutions(chance.maybeOne(3, () -> "Weapon"));
        }
        return effect.setModifiers(chance.upTo(3, () -> modifier(written))).build();
    }

    /** Makes the effect last; true if it also ticks. */
    private boolean lasting(EffectRule.Builder effect, int number) {
        effect.setLifespan(chance.oneIn(5) ? Lifespan.infinite : Lifespan.timed)
                .setGrantTags(chance.maybeOne(2, this::tag))
                .setRequireOngoing(chance.maybe(4, this::query))
                .setRemoveWhen(chance.maybe(8, this::query))
                .setImmuneTo(chance.maybe(12, this::query))
                .setBlockAbilities(chance.maybe(10, this::query))
                .setAbsorb(chance.maybe(5, () -> new AbsorbRule("Damage", magnitude())))
                .setOnExpire(after(number, 6))
                .setOnRemove(after(number, 6));
        if (effect.getLifespan() == Lifespan.timed) {
            effect.setDurationMicros((1 + chance.below(8)) * 500_000L);
        }
        // Whatever lasts for ever stacks, so that instances do not pile up.
        if (effect.getLifespan() == Lifespan.infinite || chance.oneIn(2)) {
            effect.setStacking(stacking(number));
        }
        if (chance.oneIn(3)) {
            effect.setPeriodMicros((1 + chance.below(3)) * 500_000L)
                    .setExecuteOnApplication(chance.oneIn(2))
                    .setOnResume(chance.among(OnResume.values()));
            return true;
        }
        if (chance.oneIn(6)) {
            effect.setExecuteOnApply(true).setExecuteOnEnd(true).setExecutions(List.of("Weapon"));
        }
        return false;
    }

    private StackingRule stacking(int number) {
        return new StackingRule(
                chance.among(Side.values()),
                1 + chance.below(4),
                chance.among(StackDuration.values()),
                chance.oneIn(2),
                chance.among(StackExpiry.values()),
                !chance.oneIn(4),
                after(number, 3),
                chance.oneIn(3),
                chance.oneIn(2));
    }

    private ModifierRule modifier(List<String> attributes) {
        return new ModifierRule(
                chance.among(attributes),
                chance.oneIn(2) ? Op.AddBase : chance.among(Op.values()),
                magnitude(),
                chance.oneIn(4) ? 1 : 0,
                chance.maybe(6, () -> new Condition(chance.maybe(2, this::query), query())));
    }

    private MagnitudeRule magnitude() {
        MagnitudeRule.Builder magnitude = MagnitudeRule.newBuilder();
        switch (chance.below(5)) {
            case 0 -> magnitude.setSetByCaller("Data.X").setFallback(chance.maybe(2, chance::number));
            case 1 -> magnitude.setFormula(chance.among(FORMULAS));
            case 2 ->
                magnitude
                        .setRead(new AttributeRead(
                                chance.among(STATS),
                                chance.among(Side.values()),
                                chance.oneIn(3),
                                chance.among(Use.values()),
                                0,
                                List.of(),
                                List.of()))
                        .setCoefficient(new Scalable(0.1f, null));
            default -> magnitude.setScalable(new Scalable(chance.number(), chance.maybe(4, () -> "Ramp")));
        }
        return magnitude.build();
    }

    private List<FollowUpRule> after(int number, int odds) {
        int later = EFFECTS - 1 - number;
        return later == 0
                ? List.of()
                : chance.maybeOne(
                        odds, () -> followUp("E" + (number + 1 + chance.below(later)), chance.among(Side.values())));
    }

    private Query query() {
        Query tag = new Query(tag(), List.of(), List.of(), List.of());
        return chance.oneIn(2) ? tag : new Query(null, List.of(), List.of(), List.of(tag));
    }

    private String tag() {
        return chance.among(TAGS);
    }
}
