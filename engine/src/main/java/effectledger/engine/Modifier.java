package effectledger.engine;

import effectledger.schemas.Condition;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled modifier. */
final class Modifier {
    final int position;
    final Attribute attribute;
    final Op op;
    final int channel;
    final @Nullable Condition when;
    final Calculator magnitude;
    final Needs needs;
    final List<Read> liveReads;
    final boolean movesWithSituation;

    Modifier(int position, ModifierRule rule, Attribute attribute, Calculator magnitude, Needs needs) {
        this.position = position;
        this.attribute = attribute;
        this.magnitude = magnitude;
        this.needs = needs;
        op = rule.getOp();
        channel = rule.getChannel();
        when = rule.getWhen();
        liveReads = needs.liveReads();
        movesWithSituation = needs.movesWithSituation();
    }

    boolean isLive() {
        return movesWithSituation || !liveReads.isEmpty();
    }
}
