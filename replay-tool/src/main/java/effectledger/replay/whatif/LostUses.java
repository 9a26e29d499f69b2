package effectledger.replay.whatif;

import static java.util.Objects.requireNonNull;

import effectledger.schemas.AbilityRule;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The uses of abilities that happen only in the run as it was. A game does not say which use an effect came of, so each
 * counts for its source's latest use of an ability that gives it.
 */
final class LostUses {
    private final RuleIndex rules;
    private final Map<String, Set<String>> effectsByAbility = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** For each actor, the abilities whose latest use was lost, and the effects whose latest cause was such a use. */
    private final Map<String, Lost> byActor = new HashMap<>();

    private final Set<String> everLost = names();
    private final Set<String> namedByApplies = names();

    private record Lost(Set<String> abilities, Set<String> effects) {}

    LostUses(RuleIndex rules) {
        this.rules = rules;
    }

    void note(Command activate, boolean lost) {
        String ability = requireNonNull(activate.getAbility());
        if (lost) {
            Lost of = byActor.computeIfAbsent(activate.getActor(), actor -> new Lost(names(), names()));
            everLost.add(ability);
            of.abilities().add(ability);
            of.effects().addAll(effectsOf(ability));
        } else if (byActor.containsKey(activate.getActor())) {
            Lost of = byActor.get(activate.getActor());
            of.abilities().remove(ability);
            effectsOf(ability).forEach(of.effects()::remove);
        }
    }

    /** Whether the command applies what came of a lost use. The answer knows the effect and source of a held spec. */
    boolean includes(Command command, Event answer) {
        if (command.getType() == CommandType.apply && command.getAbility() != null) {
            namedByApplies.add(command.getAbility());
        }
        Lost of = byActor.get(answer.getSource() != null ? answer.getSource() : command.getTarget());
        if (of == null || command.getType() != CommandType.apply) {
            return false;
        }
        return command.getAbility() != null
                ? of.abilities().contains(command.getAbility())
                : answer.getEffect() != null && of.effects().contains(answer.getEffect());
    }

    /** The abilities that lost a use, and of which neither the rules nor the game say what they do. */
    List<String> untraced() {
        return everLost.stream()
                .filter(name -> {
                    AbilityRule ability = rules.ability(name);
                    return !namedByApplies.contains(name)
                            && (ability == null || rules.effectsOf(ability).isEmpty());
                })
                .toList();
    }

    /** Whether the other command is an {@code activate}, and the {@code apply} its cost or its cooldown. */
    boolean paysFor(Command apply, Command other) {
        AbilityRule ability = other.getType() == CommandType.activate ? rules.ability(other.getAbility()) : null;
        return ability != null
                && Objects.equals(other.getActor(), apply.getTarget())
                && payments(ability).anyMatch(effect -> effect.equalsIgnoreCase(apply.getEffect()));
    }

    private Set<String> effectsOf(String name) {
        return effectsByAbility.computeIfAbsent(name, absent -> {
            Set<String> effects = names();
            AbilityRule ability = rules.ability(name);
            if (ability != null) {
                payments(ability).forEach(effect -> addWithFollowUps(effect, effects));
                rules.effectsOf(ability).forEach(effect -> addWithFollowUps(effect, effects));
            }
            return effects;
        });
    }

    private void addWithFollowUps(String first, Set<String> effects) {
        Deque<String> left = new ArrayDeque<>(List.of(first));
        while (!left.isEmpty()) {
            EffectRule effect = rules.effect(left.pop());
            if (effect != null && effects.add(effect.getName())) {
                left.addAll(rules.followUps(effect));
            }
        }
    }

    private static Stream<String> payments(AbilityRule ability) {
        return Stream.of(ability.getCost(), ability.getCooldown()).filter(Objects::nonNull);
    }

    private static Set<String> names() {
        return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }
}
