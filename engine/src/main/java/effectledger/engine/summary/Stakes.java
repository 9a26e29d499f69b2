package effectledger.engine.summary;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.rules.Tags;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.OutputRule;
import effectledger.schemas.Rules;
import effectledger.schemas.Side;
import effectledger.schemas.Terms;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is good and what is bad for an actor, as far as a match's rules tell. It remembers its answers: not thread-safe. */
public final class Stakes {
    /** Whether an actor would want more of something. */
    enum Worth {
        GOOD,
        BAD,
        UNKNOWN;

        Worth opposite() {
            return this == UNKNOWN ? UNKNOWN : this == GOOD ? BAD : GOOD;
        }

        /** The worth of a change of that sign in it. */
        Worth times(double change) {
            return change > 0 ? this : change < 0 ? opposite() : UNKNOWN;
        }
    }

    /** Games often stun in code, so that only a name or a tag tells. */
    private static final Pattern STUN_OR_DEBUFF =
            Pattern.compile("(?i)(?!.*(immun|resist|cleanse|remove)).*(stun|stunned|debuff|debuff\\..*)");

    private final @Nullable Rules rules;
    private final List<String> health;
    private final Map<String, Worth> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Worth> effects = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** Without the rules, it knows only the match's health. */
    public Stakes(@Nullable Rules rules, Terms terms) {
        this.rules = rules;
        health = requireNonNullElse(terms.getHealth(), List.of("Health"));
    }

    /** Health and what abilities are paid with are good, as is what fills them. Damage is bad. */
    Worth ofAttribute(@Nullable String name) {
        return name == null ? Worth.UNKNOWN : attributes.computeIfAbsent(name, this::judgeAttribute);
    }

    /** The same where an effect moves it. A debuff that moves nothing else tells which way is bad, as a slow does. */
    Worth ofAttribute(@Nullable String name, @Nullable String movedBy) {
        Worth worth = ofAttribute(name);
        if (worth != Worth.UNKNOWN || ofEffect(movedBy) != Worth.BAD) {
            return worth;
        }
        List<ModifierRule> modifiers = Optional.ofNullable(movedBy)
                .flatMap(this::effect)
                .filter(Stakes::isCalledADebuff)
                .map(EffectRule::getModifiers)
                .orElse(List.of());
        return modifiers.size() == 1 && same(modifiers.get(0).getAttribute(), name)
                ? Worth.BAD.times(direction(modifiers.get(0)))
                : Worth.UNKNOWN;
    }

    /** To the actor that it is on. One that both helps and hinders is unknown. */
    Worth ofEffect(@Nullable String name) {
        return name == null
                ? Worth.UNKNOWN
                : effects.computeIfAbsent(
                        name, unused -> effect(name).map(this::judgeEffect).orElse(Worth.UNKNOWN));
    }

    private Worth judgeAttribute(String name) {
        if (isWanted(name)) {
            return Worth.GOOD;
        }
        Optional<AttributeRule> declared =
                attributeRules().filter(rule -> same(rule.getName(), name)).findFirst();
        if (same(name, "Damage")
                || declared.filter(rule -> !rule.getDrains().isEmpty()).isPresent()) {
            return Worth.BAD;
        }
        boolean heals =
                declared.stream().flatMap(rule -> rule.getFills().stream()).anyMatch(this::isWanted);
        return heals || same(name, "Healing") ? Worth.GOOD : Worth.UNKNOWN;
    }

    private boolean isWanted(String attribute) {
        Stream<String> drained = attributeRules().flatMap(rule -> rule.getDrains().stream());
        Stream<String> vital = attributeRules()
                .filter(rule -> same(Conventions.DEATH_SIGNAL, rule.getSignalAtMin()))
                .map(AttributeRule::getName);
        Stream<String> spent = abilityRules()
                .map(AbilityRule::getCost)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(cost -> effect(cost).stream())
                .flatMap(cost -> cost.getModifiers().stream())
                .filter(modifier -> direction(modifier) < 0)
                .map(ModifierRule::getAttribute);
        return Stream.of(health.stream(), drained, vital, spent)
                .flatMap(names -> names)
                .anyMatch(attribute::equalsIgnoreCase);
    }

    private Worth judgeEffect(EffectRule effect) {
        Stream<Worth> modifiers = effect.getModifiers().stream().map(this::ofModifier);
        Stream<Worth> outputs = outputs(effect).map(OutputRule::getAttribute).map(this::ofAmountIn);
        Stream<Worth> others =
                Stream.of(hinders(effect) ? Worth.BAD : Worth.UNKNOWN, protects(effect) ? Worth.GOOD : Worth.UNKNOWN);
        Set<Worth> known = Stream.of(modifiers, outputs, others)
                .flatMap(worths -> worths)
                .filter(worth -> worth != Worth.UNKNOWN)
                .collect(Collectors.toSet());
        return known.size() == 1 ? known.iterator().next() : Worth.UNKNOWN;
    }

    private Worth ofModifier(ModifierRule modifier) {
        double direction = direction(modifier);
        return direction == 0
                ? ofAmountIn(modifier.getAttribute())
                : ofAttribute(modifier.getAttribute()).times(direction);
    }

    /** A computed write has no known sign, but damage and healing are never negative. */
    private Worth ofAmountIn(String attribute) {
        return isWanted(attribute) ? Worth.UNKNOWN : ofAttribute(attribute);
    }

    /** A tag that blocks only the ability which grants it, as "already shielded" does, hinders nothing. */
    private boolean hinders(EffectRule effect) {
        return effect.getBlockAbilities() != null
                || abilityRules().anyMatch(ability -> same(effect.getName(), ability.getCooldown()))
                || abilityRules()
                        .filter(ability ->
                                ability.getSelf().stream().noneMatch(own -> same(own.getEffect(), effect.getName())))
                        .flatMap(ability -> Stream.ofNullable(ability.getRequire()))
                        .flatMap(required -> required.getNone().stream())
                        .anyMatch(barred -> Tags.match(barred, effect.getGrantTags()))
                || isCalledADebuff(effect);
    }

    private static boolean isCalledADebuff(EffectRule effect) {
        return Stream.of(List.of(effect.getName()), effect.getTags(), effect.getGrantTags())
                .flatMap(List::stream)
                .anyMatch(STUN_OR_DEBUFF.asMatchPredicate());
    }

    private static boolean protects(EffectRule effect) {
        return effect.getAbsorb() != null || !effect.getGrantAbilities().isEmpty();
    }

    /** Which way a constant modifier moves its attribute; 0 if that takes working out. */
    private static double direction(ModifierRule modifier) {
        MagnitudeRule magnitude = modifier.getMagnitude();
        if (magnitude.getScalable() == null || modifier.getOp() == Op.Override) {
            return 0;
        }
        return Blame.rise(
                modifier.getOp(), null, (double) magnitude.getScalable().getValue());
    }

    private Stream<OutputRule> outputs(EffectRule effect) {
        return Stream.ofNullable(rules)
                .flatMap(all -> all.getExecutions().stream())
                .filter(execution -> effect.getExecutions().stream().anyMatch(execution.getName()::equalsIgnoreCase))
                .flatMap(execution -> execution.getOutputs().stream())
                .filter(output -> output.getTo() == Side.target);
    }

    private Optional<EffectRule> effect(String name) {
        return Stream.ofNullable(rules)
                .flatMap(all -> all.getEffects().stream())
                .filter(effect -> same(effect.getName(), name))
                .findFirst();
    }

    private Stream<AttributeRule> attributeRules() {
        return rules == null ? Stream.empty() : rules.getAttributes().stream();
    }

    private Stream<AbilityRule> abilityRules() {
        return rules == null ? Stream.empty() : rules.getAbilities().stream();
    }

    private static boolean same(String name, @Nullable String other) {
        return name.equalsIgnoreCase(other);
    }
}
