package effectledger.engine;

import org.jspecify.annotations.Nullable;

/** A lasting modifier of an uninhibited instance, with its magnitude scaled for stacks. */
record Term(
        Modifier modifier,
        float magnitude,
        long instance,
        String effect,
        @Nullable String source) {
    static Term of(Instance instance, Modifier modifier, float unscaled, Rulebook book) {
        int scaling = instance.effectIn(book).scaling(instance.stacks());
        float magnitude = book.arithmetic.stacked(modifier.op, unscaled, scaling);
        return new Term(modifier, magnitude, instance.number(), instance.effect(), instance.source());
    }
}
