package effectledger.engine.values;

import static effectledger.engine.rules.Arithmetic.held;

import effectledger.engine.Derivation;
import effectledger.engine.rules.Arithmetic;
import effectledger.schemas.Op;
import java.util.List;

/**
 * The running totals of the modifiers that count in one channel, which give {@code ((input + add) * multiply / divide *
 * compound) + addFinal}. It can be used again and again.
 */
final class ChannelTotals {
    private final Arithmetic arithmetic;
    private float add;
    private float multiply;
    private float divide;
    private float compound;
    private float addFinal;
    private float override;
    private boolean any;
    private boolean multiplied;
    private boolean divided;
    private boolean overridden;

    ChannelTotals(Arithmetic arithmetic) {
        this.arithmetic = arithmetic;
        clear();
    }

    void clear() {
        add = 0;
        multiply = 1;
        divide = 1;
        compound = 1;
        addFinal = 0;
        any = false;
        multiplied = false;
        divided = false;
        overridden = false;
    }

    /** Takes the next modifier, oldest first, and says whether it is now the override that wins. */
    boolean take(Op op, float magnitude) {
        any = true;
        switch (op) {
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
            case Override -> {
                if (!overridden || arithmetic.newestOverrideWins()) {
                    override = magnitude;
                    overridden = true;
                    return true;
                }
            }
        }
        return false;
    }

    /** A channel with no modifiers is skipped. */
    float runOn(float input) {
        return any ? over(input) : input;
    }

    float over(float input) {
        if (overridden) {
            return held(override);
        }
        return held(held(held(held(held(input + add) * multiply) / divisor()) * compound) + addFinal);
    }

    Derivation.Channel explained(int channel, float input, List<Derivation.Contribution> modifiers) {
        return new Derivation.Channel(
                channel,
                input,
                add,
                multiply,
                divisor(),
                compound,
                addFinal,
                overridden ? override : null,
                over(input),
                modifiers);
    }

    private float divisor() {
        return Arithmetic.nearlyZero(divide) ? 1 : divide;
    }
}
