package effectledger.engine.rules;

import effectledger.schemas.AttributeRule;
import effectledger.schemas.Bound;
import effectledger.schemas.Flow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ties attributes to their bounds and to what they drain or fill. */
final class AttributeLinker {
    private AttributeLinker() {}

    static void link(NameIndex<Attribute> attributes) {
        for (Attribute attribute : attributes.inOrder()) {
            RuleFaults.within("attribute", attribute.name, () -> link(attribute, attributes));
        }
        attributes.inOrder().forEach(bound -> bound.bounds.forEach(bounded -> bounded.boundedBy.add(bound)));
        refuseLoops(attributes.inOrder());
    }

    /** Marks the attributes that {@linkplain Attribute#reachesOthers reach others}, and gives the modifiers on them. */
    static List<Modifier> markThoseReachingOthers(List<Effect> effects) {
        Map<Attribute, List<Modifier>> modifiers = new HashMap<>();
        Deque<Attribute> reaching = new ArrayDeque<>();
        for (Effect effect : effects) {
            effect.lasting.forEach(modifier -> modifiers
                    .computeIfAbsent(modifier.attribute, absent -> new ArrayList<>())
                    .add(modifier));
            if (!effect.isInstant()) {
                effect.followedOnSource.forEach(read -> reaching.add(read.attribute()));
            }
        }
        List<Modifier> onThem = new ArrayList<>();
        while (!reaching.isEmpty()) {
            Attribute attribute = reaching.remove();
            if (!attribute.reachesOthers) {
                attribute.reachesOthers = true;
                reaching.addAll(attribute.boundedBy);
                for (Modifier modifier : modifiers.getOrDefault(attribute, List.of())) {
                    onThem.add(modifier);
                    modifier.liveReads.forEach(read -> reaching.add(read.attribute()));
                }
            }
        }
        return onThem;
    }

    private static void link(Attribute attribute, NameIndex<Attribute> attributes) {
        AttributeRule rule = attribute.rule;
        if (!attribute.isMeta()) {
            attribute.min = limit(rule.getMin(), attribute, attributes);
            attribute.max = limit(rule.getMax(), attribute, attributes);
            return;
        }
        RuleFaults.unless(rule.getDrains().isEmpty() || rule.getFills().isEmpty(), "it cannot both drain and fill");
        for (String name : attribute.flow == Flow.drains ? rule.getDrains() : rule.getFills()) {
            Attribute taker = attributes.get(name);
            RuleFaults.unless(!taker.isMeta(), "it cannot pass on to another meta attribute");
            RuleFaults.unless(!attribute.passesTo.contains(taker), "it lists " + name + " twice");
            attribute.passesTo.add(taker);
        }
    }

    private static Attribute.@Nullable CompiledBound limit(
            @Nullable Bound bound, Attribute bounded, NameIndex<Attribute> names) {
        if (bound == null) {
            return null;
        }
        if (bound.getAttribute() == null) {
            return bound.getValue() == null ? null : new Attribute.CompiledBound(bound.getValue(), null);
        }
        Attribute other = names.get(bound.getAttribute());
        other.bounds.add(bounded);
        return new Attribute.CompiledBound(0, other);
    }

    private static void refuseLoops(List<Attribute> attributes) {
        List<List<Attribute>> bounded =
                attributes.stream().map(bound -> bound.bounds).toList();
        for (Attribute looping : waitingOnALoop(attributes, bounded)) {
            RuleFaults.unless(false, "the bounds of " + looping.name + " lead into a loop");
        }
    }

    /** Whether live modifiers and bounds, on any actors, could make an attribute depend on itself. */
    static boolean mayLoop(List<Attribute> attributes, List<Effect> effects) {
        List<List<Attribute>> dependents = new ArrayList<>();
        attributes.forEach(bound -> dependents.add(new ArrayList<>(bound.bounds)));
        for (Effect effect : effects) {
            for (Modifier modifier : effect.lasting) {
                for (CompiledRead read : modifier.liveReads) {
                    if (!read.attribute().equals(modifier.attribute) || read.lastChannel() >= modifier.channel) {
                        dependents.get(read.attribute().position).add(modifier.attribute);
                    }
                }
            }
        }
        return !waitingOnALoop(attributes, dependents).isEmpty();
    }

    /** Takes away the attributes that depend on none that is left, and gives those that stay. */
    private static List<Attribute> waitingOnALoop(List<Attribute> attributes, List<List<Attribute>> dependents) {
        int[] awaited = new int[attributes.size()];
        dependents.forEach(some -> some.forEach(dependent -> awaited[dependent.position]++));
        Deque<Attribute> free = new ArrayDeque<>();
        attributes.stream().filter(each -> awaited[each.position] == 0).forEach(free::add);
        while (!free.isEmpty()) {
            for (Attribute dependent : dependents.get(free.remove().position)) {
                if (--awaited[dependent.position] == 0) {
                    free.add(dependent);
                }
            }
        }
        return attributes.stream().filter(each -> awaited[each.position] > 0).toList();
    }
}
