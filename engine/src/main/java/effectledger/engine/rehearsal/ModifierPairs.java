package effectledger.engine.rehearsal;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.schemas.ReportedModifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Which of the game's modifiers stands for which of an effect's: in order, those of one attribute, op and channel. */
public final class ModifierPairs {
    /** The game's modifiers on declared attributes that stand for none of the effect's. */
    public final List<ReportedModifier> extra = new ArrayList<>();

    private final @Nullable ReportedModifier[] byPosition;

    public ModifierPairs(Effect effect, List<ReportedModifier> claimed) {
        this(effect, claimed, modifier -> Float.NaN);
    }

    /** Where several are alike, a magnitude that agrees with the rules' is paired with that first. */
    public ModifierPairs(Effect effect, List<ReportedModifier> claimed, ToDoubleFunction<Modifier> ruled) {
        byPosition = new ReportedModifier[effect.lasting.size()];
        List<ReportedModifier> left = new ArrayList<>();
        for (ReportedModifier each : claimed) {
            if (!pair(effect, each, modifier -> Closeness.agree(ruled.applyAsDouble(modifier), each.getMagnitude()))) {
                left.add(each);
            }
        }
        for (ReportedModifier each : left) {
            if (!pair(effect, each, modifier -> true) && isExtra(effect, each)) {
                extra.add(each);
            }
        }
    }

    /** Whether each stands for the effect's own in its place, as nearly always. If so, none is {@link #extra}. */
    static boolean pairOff(Effect effect, List<ReportedModifier> claimed) {
        boolean alike = claimed.size() <= effect.lasting.size();
        for (int i = 0; alike && i < claimed.size(); i++) {
            alike = isLike(effect.lasting.get(i), claimed.get(i));
        }
        return alike;
    }

    private static boolean isLike(Modifier modifier, ReportedModifier claimed) {
        return modifier.op == claimed.getOp()
                && modifier.channel == claimed.getChannel()
                && modifier.attribute.name.equalsIgnoreCase(claimed.getAttribute());
    }

    public @Nullable ReportedModifier claimedFor(Modifier modifier) {
        return byPosition[modifier.position];
    }

    private boolean pair(Effect effect, ReportedModifier claimed, Predicate<Modifier> fits) {
        for (Modifier modifier : effect.lasting) {
            if (byPosition[modifier.position] == null && isLike(modifier, claimed) && fits.test(modifier)) {
                byPosition[modifier.position] = claimed;
                return true;
            }
        }
        return false;
    }

    /** Unreal lists what a periodic effect executes among its modifiers. Those are checked at each tick. */
    private static boolean isExtra(Effect effect, ReportedModifier claimed) {
        Attribute attribute = effect.book.attributes.find(claimed.getAttribute());
        return attribute != null && effect.executed.stream().noneMatch(each -> each.attribute.equals(attribute));
    }
}
