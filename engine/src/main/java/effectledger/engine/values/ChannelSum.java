package effectledger.engine.values;

import static effectledger.engine.rules.Arithmetic.held;

import effectledger.engine.Derivation;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One channel's terms brought together: {@code ((input + add) * multiply / divide * compound) + addFinal}. */
public final class ChannelSum {
    public final int channel;
    private final float input;
    private float add;
    private float multiply = 1;
    private float divide = 1;
    private float compound = 1;
    private float addFinal;

    private @Nullable ModifierTerm override;

    /** Under {@code penalties: worst}, the one penalty that counts. */
    private final @Nullable ModifierTerm worst;

    private final Arithmetic arithmetic;
    private boolean multiplied;
    private boolean divided;

    /** Takes those of the terms, oldest first, that lie in the channel. */
    public ChannelSum(Arithmetic arithmetic, Attribute attribute, int channel, float input, List<ModifierTerm> terms) {
        this.arithmetic = arithmetic;
        this.channel = channel;
        this.input = input;
        worst = attribute.rule.getWorstPenaltyOnly() ? worstOf(terms) : null;
        for (int i = 0; i < terms.size(); i++) {
            ModifierTerm term = terms.get(i);
            if (term.modifier().channel == channel && !isLesserPenalty(term)) {
                take(term);
            }
        }
        if (Arithmetic.nearlyZero(divide)) {
            divide = 1;
        }
    }

    /** Runs the channels that have terms in turn, each result being the next one's input. */
    public static float runAll(Arithmetic arithmetic, Attribute attribute, float base, List<ModifierTerm> terms) {
        int occupied = 0;
        for (int i = 0; i < terms.size(); i++) {
            occupied |= 1 << terms.get(i).modifier().channel;
        }
        float value = base;
        for (; occupied != 0; occupied &= occupied - 1) {
            int channel = Integer.numberOfTrailingZeros(occupied);
            value = new ChannelSum(arithmetic, attribute, channel, value, terms).result();
        }
        return value;
    }

    public float result() {
        if (override != null) {
            return held(override.magnitude());
        }
        return held(held(held(held(held(input + add) * multiply) / divide) * compound) + addFinal);
    }

    public @Nullable ModifierTerm override() {
        return override;
    }

    public Derivation.Channel explained(List<Derivation.Contribution> modifiers) {
        Float overridden = override == null ? null : override.magnitude();
        return new Derivation.Channel(
                channel, input, add, multiply, divide, compound, addFinal, overridden, result(), modifiers);
    }

    public boolean isLesserPenalty(ModifierTerm term) {
        return worst != null && !worst.equals(term) && alone(term) < input;
    }

    private void take(ModifierTerm term) {
        float magnitude = term.magnitude();
        switch (term.modifier().op) {
            case AddBase -> add = held(add + magnitude);
            case MultiplyAdditive -> {
                multiply = held((multiplied ? multiply : arithmetic.bias) + (magnitude - arithmetic.bias));
                multiplied = true;
            }
            case DivideAdditive -> {
                divide = held((divided ? divide : arithmetic.bias) + (magnitude - arithmetic.bias));
                divided = true;
            }
            case MultiplyCompound -> compound = held(compound * magnitude);
            case AddFinal -> addFinal = held(addFinal + magnitude);
            case Override -> override = override == null || arithmetic.newestOverrideWins() ? term : override;
        }
    }

    private @Nullable ModifierTerm worstOf(List<ModifierTerm> terms) {
        ModifierTerm found = null;
        float lowest = input;
        for (ModifierTerm term : terms) {
            if (term.modifier().channel == channel && alone(term) < lowest) {
                found = term;
                lowest = alone(term);
            }
        }
        return found;
    }

    /** What the term would make of the input by itself. An override is never a penalty. */
    private float alone(ModifierTerm term) {
        Op op = term.modifier().op;
        return op == Op.Override ? input : Arithmetic.execute(op, input, term.magnitude());
    }
}
