package effectledger.engine.explain;

import effectledger.engine.Derivation;
import effectledger.engine.Limits;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.engine.values.Aggregator;
import effectledger.engine.values.ChannelSum;
import effectledger.engine.values.Heartbeat;
import effectledger.engine.values.MatchValues;
import effectledger.engine.values.ModifierTerm;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out why an attribute's published Current is what it is, channel by channel. */
public final class Derivations {
    private Derivations() {}

    /** The derivation of an attribute, named in any letter case; empty if the actor has none of that name. */
    public static Optional<Derivation> of(CompiledRulebook book, FoldedMatch state, FoldedActor actor, String name) {
        Attribute attribute = book.attributes.find(name);
        if (attribute == null || !actor.has(attribute.name)) {
            return Optional.empty();
        }
        int last = Limits.CHANNELS - 1;
        Aggregator aggregator =
                new MatchValues(book, state, Set.of(), new Heartbeat()).ruledAggregator(actor, attribute, last);
        List<ModifierTerm> counting = aggregator.counting(last, List.of(), List.of());
        List<Derivation.Channel> channels = new ArrayList<>();
        float value = aggregator.base();
        for (int channel = 0; channel <= last; channel++) {
            ChannelSum sum = new ChannelSum(book.arithmetic, attribute, channel, value, counting);
            List<Derivation.Contribution> modifiers = contributions(book, actor, attribute, sum);
            if (!modifiers.isEmpty()) {
                value = sum.result();
                channels.add(sum.explained(modifiers));
            }
        }
        return Optional.of(new Derivation(
                actor.id(),
                attribute.name,
                aggregator.base(),
                channels,
                value,
                attribute.rule.getClamp(),
                limit(attribute.min(), aggregator.bounds().minOrNull()),
                limit(attribute.max(), aggregator.bounds().maxOrNull()),
                aggregator.published()));
    }

    private static List<Derivation.Contribution> contributions(
            CompiledRulebook book, FoldedActor actor, Attribute attribute, ChannelSum sum) {
        List<Derivation.Contribution> contributions = new ArrayList<>();
        for (FoldedInstance instance : actor.instances) {
            for (Modifier modifier : instance.effectIn(book).lasting) {
                if (modifier.attribute.equals(attribute) && modifier.channel == sum.channel) {
                    float magnitude = instance.magnitude(modifier.position);
                    ModifierTerm term =
                            Float.isNaN(magnitude) ? null : ModifierTerm.of(instance, modifier, magnitude, book);
                    contributions.add(new Derivation.Contribution(
                            instance.number(),
                            instance.effect(),
                            instance.source(),
                            instance.stacks(),
                            instance.appliedSeq(),
                            modifier.op,
                            term == null ? null : magnitude,
                            term == null ? null : term.magnitude(),
                            instance.isFrozen(modifier.position),
                            instance.inhibited() ? Derivation.Standing.INHIBITED : standing(modifier, term, sum)));
                }
            }
        }
        return contributions;
    }

    private static Derivation.Standing standing(Modifier modifier, @Nullable ModifierTerm term, ChannelSum sum) {
        if (term == null) {
            return modifier.isReported() ? Derivation.Standing.NEEDS_GAME : Derivation.Standing.NOT_FINITE;
        }
        if (!Tags.meet(term.modifier().when, List.of(), List.of())) {
            return Derivation.Standing.WHEN;
        }
        ModifierTerm override = sum.override();
        if (override != null) {
            return override.equals(term) ? Derivation.Standing.COUNTS : Derivation.Standing.OVERRIDDEN;
        }
        return sum.isLesserPenalty(term) ? Derivation.Standing.NOT_WORST : Derivation.Standing.COUNTS;
    }

    private static Derivation.@Nullable Limit limit(Attribute.@Nullable CompiledBound rule, @Nullable Float value) {
        if (rule == null || value == null) {
            return null;
        }
        return new Derivation.Limit(value, rule.attribute() == null ? null : rule.attribute().name);
    }
}
