package effectledger.engine.effects;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.ReportedAbsorb;
import effectledger.schemas.Share;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the game says that shields of its own took of the hit at hand. They come before any pool. */
public final class OutsideShields {
    private final Deque<Share> unspent = new ArrayDeque<>();
    private @Nullable String target;

    /** Each of {@code absorbedBy}, then what is left of {@code absorbed}, which is nobody's. */
    public static List<Share> sharesOf(Command command) {
        if (command.getAbsorbed() == null && command.getAbsorbedBy() == null) {
            return List.of();
        }
        List<Share> shares = new ArrayList<>();
        float left = requireNonNullElse(command.getAbsorbed(), Float.POSITIVE_INFINITY);
        for (ReportedAbsorb shield : requireNonNullElse(command.getAbsorbedBy(), List.<ReportedAbsorb>of())) {
            float amount = Math.min(shield.getAmount(), left);
            if (amount > 0) {
                shares.add(new Share(null, null, shield.getEffect(), shield.getSource(), amount, null));
                left -= amount;
            }
        }
        if (command.getAbsorbed() != null && left > 0) {
            shares.add(new Share(null, null, null, null, left, null));
        }
        return shares;
    }

    /** They serve the command's own execution on its target, and none of its follow-ups. */
    public void serve(Command command) {
        target = command.getTarget();
        List<Share> shares = sharesOf(command);
        if (!shares.isEmpty()) {
            unspent.addAll(shares);
        }
    }

    boolean anyLeft() {
        return !unspent.isEmpty();
    }

    public void drop() {
        unspent.clear();
    }

    /** Adds their shares of an amount that is passed to the actor, and gives what is left of it. */
    float absorb(FoldedActor actor, float amount, List<Share> shares) {
        float left = amount;
        while (left > 0 && !unspent.isEmpty() && actor.id().equals(target)) {
            Share shield = unspent.getFirst();
            float taken = Math.min(shield.getAmount(), left);
            shares.add(new Share(null, null, shield.getEffect(), shield.getSource(), taken, null));
            left -= taken;
            shield.setAmount(shield.getAmount() - taken);
            if (shield.getAmount() <= 0) {
                unspent.removeFirst();
            }
        }
        return left;
    }
}
