package effectledger.engine.check;

import effectledger.engine.effects.OwedCosts;
import effectledger.engine.rules.CompiledRead;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Side;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What checking asks of the rules as a whole, worked out once. */
final class CheckedRules {
    final boolean declaresAnything;
    /** Every snapshot that any effect takes of its source. Only those values need a history. */
    final Set<CompiledRead> sourceSnapshots = new LinkedHashSet<>();
    /** Whether any effect keeps others off by their source's tags. */
    final boolean immuneToSources;
    /** Whether a source's tags can matter to anything, and so need a history. */
    final boolean readsSourceTags;
    /** Whether any effect absorbs. */
    final boolean hasPools;

    /** The longest flight of any effect. */
    final long flightMicros;

    private final Set<String> costsAndCooldowns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    CheckedRules(CompiledRulebook book) {
        List<Effect> effects = book.effects.inOrder();
        declaresAnything = !effects.isEmpty()
                || !book.attributes.inOrder().isEmpty()
                || !book.abilities.inOrder().isEmpty();
        effects.stream()
                .flatMap(effect -> effect.inputsUsed.reads().stream())
                .filter(read -> read.snapshot() && read.side() == Side.source)
                .forEach(sourceSnapshots::add);
        immuneToSources = effects.stream().anyMatch(effect -> effect.rule.getImmuneToSource() != null);
        readsSourceTags = immuneToSources || effects.stream().anyMatch(Effect::readsSourceTags);
        hasPools = effects.stream().anyMatch(effect -> effect.absorbs != null);
        flightMicros = effects.stream().mapToLong(Effect::flightMicros).max().orElse(0);
        book.abilities.inOrder().forEach(ability -> costsAndCooldowns.addAll(OwedCosts.costAndCooldown(ability)));
    }

    boolean isCostOrCooldown(Effect effect) {
        return costsAndCooldowns.contains(effect.name);
    }
}
