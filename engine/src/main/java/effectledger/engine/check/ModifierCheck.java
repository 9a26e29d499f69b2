package effectledger.engine.check;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.FindingKind;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.ModifierPairs;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.schemas.Application;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedModifier;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Compares the {@code modifiers} of an {@code apply} or {@code adjust} with the rules'. The game's then stand. */
final class ModifierCheck {
    private final Hearing hearing;
    private final Effect effect;
    private final ToDoubleFunction<Modifier> ruled;
    private final List<ToDoubleFunction<Modifier>> alsoRight;
    private final List<ModifierValue> magnitudes = new ArrayList<>();
    private boolean leavesDoubt;

    /** The functions give NaN for a modifier that the rules leave out. */
    ModifierCheck(
            Hearing hearing,
            Effect effect,
            ToDoubleFunction<Modifier> ruled,
            List<ToDoubleFunction<Modifier>> alsoRight) {
        this.hearing = hearing;
        this.effect = effect;
        this.ruled = ruled;
        this.alsoRight = alsoRight;
    }

    /**
     * Gives the first difference. It freezes, in the application, each modifier that the rules cannot follow.
     *
     * @param unjudged the positions of those whose magnitudes the rules do not know
     */
    @Nullable
    Difference compare(long instance, Application application, List<Integer> unjudged) {
        List<ReportedModifier> claimed = hearing.command.getModifiers();
        ModifierPairs pairs = new ModifierPairs(effect, requireNonNullElse(claimed, List.of()), ruled);
        SortedSet<Integer> frozen = new TreeSet<>(application.getFrozen());
        List<Difference> differences = new ArrayList<>();
        for (Modifier modifier : effect.lasting) {
            ReportedModifier said = pairs.claimedFor(modifier);
            double magnitude = said == null ? ruled.applyAsDouble(modifier) : said.getMagnitude();
            if (modifier.isReported() || unjudged.contains(modifier.position)) {
                frozen.add(modifier.position);
            } else if (said != null ? !agrees(modifier, magnitude) : claimed != null && isMissed(modifier)) {
                differences.add(difference(modifier.attribute, modifier.op, ruled.applyAsDouble(modifier), said));
                frozen.add(modifier.position);
                magnitude = said == null ? Double.NaN : magnitude;
            }
            if (!Double.isNaN(magnitude) && hearing.ownNow().has(modifier.attribute)) {
                magnitudes.add(new ModifierValue(instance, modifier.position, (float) magnitude));
            }
        }
        for (ReportedModifier extra : pairs.extra) {
            differences.add(
                    difference(hearing.book.attributes.get(extra.getAttribute()), extra.getOp(), Double.NaN, extra));
        }
        application.setFrozen(List.copyOf(frozen));
        leavesDoubt = !differences.isEmpty();
        return differences.isEmpty() ? null : differences.get(0);
    }

    List<ModifierValue> magnitudes() {
        return List.copyOf(magnitudes);
    }

    /** A game whose modifiers are wrong may go on with those, or with the right ones. */
    boolean leavesDoubt() {
        return leavesDoubt;
    }

    private boolean agrees(Modifier modifier, double magnitude) {
        return !hearing.ownBefore().has(modifier.attribute)
                || Closeness.agree(ruled.applyAsDouble(modifier), magnitude)
                || alsoRight.stream().anyMatch(other -> Closeness.agree(other.applyAsDouble(modifier), magnitude));
    }

    /** A game may leave out one whose condition fails, and one on an attribute that its actor seems not to have. */
    private boolean isMissed(Modifier modifier) {
        return modifier.when == null
                && hearing.ownNow().reported(modifier.attribute) != null
                && !Double.isNaN(ruled.applyAsDouble(modifier));
    }

    private Difference difference(Attribute attribute, Op op, double expected, @Nullable ReportedModifier said) {
        return new Difference(
                FindingKind.WRONG_MAGNITUDE,
                hearing.own(),
                attribute.name,
                Double.isNaN(expected) ? null : expected,
                said == null ? null : (Double) (double) said.getMagnitude(),
                "modifier " + op);
    }
}
