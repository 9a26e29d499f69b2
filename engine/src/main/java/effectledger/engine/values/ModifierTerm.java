package effectledger.engine.values;

import effectledger.engine.rules.CalculationScope.PassedIn;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedInstance;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lasting modifier of an uninhibited instance, with its magnitude scaled for stacks. It has the tags that it was
 * applied with only if the rules filter its attribute.
 */
public record ModifierTerm(
        Modifier modifier,
        float magnitude,
        long instance,
        String effect,
        @Nullable String source,
        List<String> sourceTags,
        List<String> targetTags) {
    public static ModifierTerm of(FoldedInstance instance, Modifier modifier, float unscaled, CompiledRulebook book) {
        boolean filtered = modifier.attribute.isFiltered();

        return new ModifierTerm(
                modifier,
                scaled(instance, modifier, unscaled, book),
                instance.number(),
                instance.effect(),
                instance.source(),
                filtered ? instance.spec().getSourceTags() : List.of(),
                filtered
                        ? Tags.union(
                                instance.application().getTargetTags(),
                                instance.spec().getGrantTags())
                        : List.of());
    }

    static float scaled(FoldedInstance instance, Modifier modifier, float unscaled, CompiledRulebook book) {
        return book.arithmetic.stacked(
                modifier.op, unscaled, instance.effectIn(book).scaling(instance.stacks()));
    }

    /** A calculation modifier, which belongs to no instance. */
    static ModifierTerm of(PassedIn.Term passed) {
        return new ModifierTerm(passed.modifier(), passed.magnitude(), 0, "", null, List.of(), List.of());
    }
}
