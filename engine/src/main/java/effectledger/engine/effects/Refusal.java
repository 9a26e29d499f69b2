package effectledger.engine.effects;

import effectledger.engine.RefusalReason;
import effectledger.engine.journal.Journal;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import org.jspecify.annotations.Nullable;

/**
 * Turns a command down from a guard, before it has had any event. The decider records it; it is an outcome
 * rather than a fault, and has no stack trace.
 */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final RefusalReason reason;
    public final @Nullable String detail;

    public Refusal(RefusalReason reason, @Nullable String detail) {
        super(null, null, false, false);
        this.reason = reason;
        this.detail = detail;
    }

    /** The draft of the event that tells of it. */
    public Event answerTo(Command command, Journal journal) {
        Event event = journal.draft(EventType.Refused, actorOf(command));
        event.setEffect(command.getEffect());
        event.setSource(command.getSource());
        event.setAbility(command.getAbility());
        event.setReason(reason.text());
        event.setDetail(detail);
        return event;
    }

    /** The actor that a command is about, if any. */
    public static @Nullable String actorOf(Command command) {
        return command.getTarget() != null ? command.getTarget() : command.getActor();
    }

    /** What was looked up under that name, if it was found. */
    public static <T> T unlessFound(@Nullable T found, RefusalReason reason, @Nullable String name) {
        if (found == null) {
            throw new Refusal(reason, name);
        }
        return found;
    }
}
