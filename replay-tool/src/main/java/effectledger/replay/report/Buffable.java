package effectledger.replay.report;

import effectledger.schemas.AttributeRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Rules;
import java.util.Set;
import java.util.TreeSet;

/** Tells from the rules alone whether a lasting effect could change a hit. When in doubt, it could. */
final class Buffable {
    private Buffable() {}

    static boolean isDamageUnder(Rules rules) {
        Set<String> draining = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (AttributeRule attribute : rules.getAttributes()) {
            if (!attribute.getDrains().isEmpty()) {
                draining.add(attribute.getName());
            }
        }
        return !draining.isEmpty()
                && rules.getEffects().stream().anyMatch(effect -> effect.getLifespan() != Lifespan.instant)
                && rules.getEffects().stream().anyMatch(effect -> computesDamage(effect, draining));
    }

    private static boolean computesDamage(EffectRule effect, Set<String> draining) {
        return !effect.getExecutions().isEmpty()
                || effect.getModifiers().stream()
                        .anyMatch(modifier -> draining.contains(modifier.getAttribute()) && !isGiven(modifier));
    }

    /** Whether the rules or the command give the number outright. */
    private static boolean isGiven(ModifierRule modifier) {
        MagnitudeRule magnitude = modifier.getMagnitude();
        return modifier.getWhen() == null && (magnitude.getScalable() != null || magnitude.getSetByCaller() != null);
    }
}
