package effectledger.engine.rules;

import effectledger.schemas.Condition;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled modifier. */
public final class Modifier {
    private static final Attribute UNDECLARED = Attribute.variable("");

    public final int position;
    public final Attribute attribute;
    public final Op op;
    public final int channel;
    public final @Nullable Condition when;
    public final Calculator magnitude;
    final InputsUsed inputsUsed;
    public final List<CompiledRead> liveReads;
    public final boolean movesWithSituation;

    Modifier(int position, ModifierRule rule, Attribute attribute, Calculator magnitude, InputsUsed inputsUsed) {
        this.position = position;
        this.attribute = attribute;
        this.magnitude = magnitude;
        this.inputsUsed = inputsUsed;
        op = rule.getOp();
        channel = rule.getChannel();
        when = rule.getWhen();
        liveReads = inputsUsed.liveReads();
        movesWithSituation = inputsUsed.movesWithSituation();
    }

    /** One that a game reported, on an attribute of which nothing is known. It serves only to be aggregated. */
    public static Modifier ofTheGame(Op op, int channel) {
        ModifierRule rule = new ModifierRule();
        rule.setOp(op);
        rule.setChannel(channel);
        return new Modifier(0, rule, UNDECLARED, scope -> Float.NaN, new InputsUsed());
    }

    public boolean countsEffects() {
        return inputsUsed.countsEffects;
    }

    public boolean isLive() {
        return movesWithSituation || !liveReads.isEmpty();
    }

    /** Whether its magnitude is game code. */
    public boolean isReported() {
        return inputsUsed.gameCode;
    }
}
