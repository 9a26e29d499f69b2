package effectledger.replay.whatif;

import effectledger.schemas.AbilityRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.ConditionalRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.ExecutionRule;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of the rules, by name in any letter case. */
final class RuleIndex {
    private final Map<String, EffectRule> effects;
    private final Map<String, AbilityRule> abilities;
    private final Map<String, ExecutionRule> executions;
    private final List<AttributeRule> withOnMin;

    RuleIndex(Rules rules) {
        effects = byName(rules.getEffects(), EffectRule::getName);
        abilities = byName(rules.getAbilities(), AbilityRule::getName);
        executions = byName(rules.getExecutions(), ExecutionRule::getName);
        withOnMin = rules.getAttributes().stream()
                .filter(attribute -> !attribute.getOnMin().isEmpty())
                .toList();
    }

    @Nullable
    EffectRule effect(@Nullable String name) {
        return name == null ? null : effects.get(name);
    }

    @Nullable
    AbilityRule ability(@Nullable String name) {
        return name == null ? null : abilities.get(name);
    }

    List<AttributeRule> withOnMin() {
        return withOnMin;
    }

    /** The effects that the ability applies, or that need it behind them; not its cost or its cooldown. */
    List<String> effectsOf(AbilityRule ability) {
        return Stream.concat(
                        Stream.concat(ability.getSelf().stream(), ability.getTarget().stream())
                                .map(FollowUpRule::getEffect),
                        effects.values().stream()
                                .filter(effect -> effect.getNeedsAbility() != null
                                        && effect.getNeedsAbility().getAbility().equalsIgnoreCase(ability.getName()))
                                .map(EffectRule::getName))
                .toList();
    }

    /** Whether some of what the effect executes is game code. */
    boolean executesGameCode(EffectRule effect) {
        return effect.getReported()
                || effect.getModifiers().stream()
                        .anyMatch(modifier -> modifier.getMagnitude().getReported())
                || executionsOf(effect).anyMatch(ExecutionRule::getReported);
    }

    /** The effects that applying, executing or ending it may bring on. */
    List<String> followUps(EffectRule effect) {
        Stream<FollowUpRule> executed = Stream.concat(
                executionsOf(effect).flatMap(each -> each.getEffects().stream()).map(ConditionalRule::getFollowUp),
                effect.getExecutionUses().stream().flatMap(use -> use.getEffects().stream()));
        Stream<FollowUpRule> listed = Stream.of(
                        effect.getOnApply(), effect.getOnExpire(), effect.getOnRemove(), effect.getOnEnd())
                .flatMap(List::stream);
        return Stream.concat(listed, executed).map(FollowUpRule::getEffect).toList();
    }

    private Stream<ExecutionRule> executionsOf(EffectRule effect) {
        return effect.getExecutions().stream().map(executions::get).filter(Objects::nonNull);
    }

    private static <T> Map<String, T> byName(List<T> rules, Function<T, String> name) {
        Map<String, T> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        rules.forEach(rule -> index.put(name.apply(rule), rule));
        return index;
    }
}
