package effectledger.engine.values;

import effectledger.engine.Derivation;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One channel's terms brought together: which of them count, and their {@link ChannelTotals}. */
public final class ChannelSum {
    public final int channel;
    private final float input;
    private final ChannelTotals totals;
    private @Nullable ModifierTerm override;

    /** Under {@code penalties: worst}, the one penalty that counts. */
    private final @Nullable ModifierTerm worst;

    /** Takes those of the terms, oldest first, that lie in the channel. */
    public ChannelSum(Arithmetic arithmetic, Attribute attribute, int channel, float input, List<ModifierTerm> terms) {
        totals = new ChannelTotals(arithmetic);
        this.channel = channel;
        this.input = input;
        worst = attribute.rule.getWorstPenaltyOnly() ? worstOf(terms) : null;
        for (int i = 0; i < terms.size(); i++) {
            ModifierTerm term = terms.get(i);
            if (term.modifier().channel == channel && !isLesserPenalty(term)) {
                override = totals.take(term.modifier().op, term.magnitude()) ? term : override;
            }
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
        return totals.over(input);
    }

    public @Nullable ModifierTerm override() {
        return override;
    }

    public Derivation.Channel explained(List<Derivation.Contribution> modifiers) {
        return totals.explained(channel, input, modifiers);
    }

    public boolean isLesserPenalty(ModifierTerm term) {
        return worst != null && !worst.equals(term) && alone(term) < input;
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
