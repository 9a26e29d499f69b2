package effectledger.engine;

import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles one effect. */
final class EffectCompiler {
    private final Rulebook book;
    private final EffectRule rule;
    private final Needs needs = new Needs();

    private EffectCompiler(Rulebook book, EffectRule rule) {
        this.book = book;
        this.rule = rule;
    }

    static Effect compile(EffectRule rule, Rulebook book) {
        return new EffectCompiler(book, rule).effect();
    }

    /** Must have run for every effect before any is compiled: how a read behaves depends on all the modifiers. */
    static void markModified(EffectRule rule, Rulebook book) {
        if (Effect.hasLastingModifiers(rule)) {
            for (ModifierRule modifier : rule.getModifiers()) {
                Attribute attribute = book.attributes.get(modifier.getAttribute());
                InvalidRules.unless(!attribute.isMeta(), "a meta attribute takes no lasting modifier");
                attribute.hasLastingModifiers = true;
                attribute.hasConditionalModifiers |= modifier.getWhen() != null;
            }
        }
    }

    private Effect effect() {
        checkTimes();
        List<Modifier> modifiers = new ArrayList<>();
        for (ModifierRule modifier : rule.getModifiers()) {
            modifiers.add(modifier(modifiers.size(), modifier));
        }
        Effect.Once once = new Effect.Once(
                optional(rule.getDuration()),
                optional(rule.getChance()),
                optional(rule.getAbsorb() == null ? null : rule.getAbsorb().getAmount()));
        return new Effect(rule, book, List.copyOf(modifiers), once, needs);
    }

    private Modifier modifier(int position, ModifierRule modifier) {
        MagnitudeCompiler.channel(modifier.getChannel());
        Needs own = new Needs();
        Calculator magnitude = new MagnitudeCompiler(book, own).compile(modifier.getMagnitude());
        if (Effect.hasLastingModifiers(rule)) {
            InvalidRules.unless(!own.draws, "a lasting modifier cannot use random()");
            own.liveReads().forEach(read -> read.attribute().isFollowed = true);
        }
        needs.addAll(own);
        return new Modifier(position, modifier, book.writable(modifier.getAttribute()), magnitude, own);
    }

    private @Nullable Calculator optional(@Nullable MagnitudeRule magnitude) {
        return magnitude == null ? null : new MagnitudeCompiler(book, needs).compile(magnitude);
    }

    private void checkTimes() {
        Long duration = rule.getDurationMicros();
        Long period = rule.getPeriodMicros();
        InvalidRules.unless(
                (rule.getLifespan() == Lifespan.timed) == (duration != null || rule.getDuration() != null),
                "a timed effect, and no other, has a duration");
        InvalidRules.unless(
                duration == null || (duration > 0 && duration <= Limits.MAX_MICROS),
                "its duration must be positive and under 31,000 years");
        InvalidRules.unless(
                period == null || (period >= Limits.MIN_PERIOD_MICROS && period <= Limits.MAX_MICROS),
                "its period must be at least 1 ms and under 31,000 years");
        InvalidRules.unless(
                rule.getRemoveStacks() == null || rule.getRemoveStacks() > 0, "removeStacks must be at least 1");
    }
}
