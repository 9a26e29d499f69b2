package effectledger.replay.measure;

import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.function.Consumer;

/** A positive amount written to a meta attribute that drains (damage) or fills (healing), on its event's actor. */
public record Impact(Event event, Write write) {

    /** Hands over the event's impacts, in order. An event of any type may have some. */
    public static void forEachOf(Event event, Consumer<Impact> action) {
        for (Write write : event.getWrites()) {
            if (write.getFlow() != null && write.getAmount() > 0) {
                action.accept(new Impact(event, write));
            }
        }
    }

    public boolean isDamage() {
        return write.getFlow() == Flow.drains;
    }

    public String kind() {
        return isDamage() ? "damage" : "healing";
    }

    public float amount() {
        return write.getAmount();
    }

    /** What attributes lost or gained. */
    public float effective() {
        return taken(false);
    }

    /** What pools took. */
    public float absorbed() {
        return taken(true);
    }

    public float overkill() {
        return isDamage() ? write.getExcess() : 0;
    }

    public float overheal() {
        return isDamage() ? 0 : write.getExcess();
    }

    private float taken(boolean byPools) {
        float sum = 0;
        for (Share share : write.getShares()) {
            if ((share.getAttribute() == null) == byPools) {
                sum += share.getAmount();
            }
        }
        return sum;
    }
}
