package effectledger.replay.measure;

import effectledger.engine.Conventions;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A positive amount written to a meta attribute that drains (damage) or fills (healing), on its event's actor. */
public record Impact(Event event, Write write) {
    private static final Pattern FIGURE = Pattern.compile("\\d{1,18}(\\.\\d{1,18})?");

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
        Float stated = statedExcess();
        return stated == null ? taken(false) : amount() - absorbed() - stated;
    }

    /** What pools took. */
    public float absorbed() {
        return taken(true);
    }

    public float overkill() {
        return isDamage() ? excess() : 0;
    }

    public float overheal() {
        return isDamage() ? 0 : excess();
    }

    /** Whether its command's {@code meta} gives its overkill or overheal. */
    public boolean statesExcess() {
        return statedExcess() != null;
    }

    private float excess() {
        return Objects.requireNonNullElse(statedExcess(), write.getExcess());
    }

    /** A combat log knows each hit's excess, even where it gives the ledger too little health to work it out. */
    private @Nullable Float statedExcess() {
        Command command = event.getCommand();
        String stated = command == null ? null : command.getMeta().get(Conventions.EXCESS_KEY);
        return stated != null && FIGURE.matcher(stated).matches()
                ? Math.min(Float.parseFloat(stated), amount() - absorbed())
                : null;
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
