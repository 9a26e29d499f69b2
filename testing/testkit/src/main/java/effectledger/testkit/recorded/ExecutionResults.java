package effectledger.testkit.recorded;

import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedWrite;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers in one command the writes and values that the ledger spread over an execution's events. */
final class ExecutionResults {
    private ExecutionResults() {}

    static void add(Event event, Command execution) {
        String other = Objects.equals(event.getActor(), execution.getTarget()) ? null : event.getActor();
        List<ReportedWrite> writes = new ArrayList<>(Objects.requireNonNullElse(execution.getWrites(), List.of()));
        for (Write write : event.getWrites()) {
            writes.add(new ReportedWrite(write.getAttribute(), write.getOp(), write.getMagnitude(), other));
            if (other == null && write.getAmount() > 0) {
                addHit(write, execution);
            }
        }
        execution.setWrites(writes);

        List<ReportedChange> changes = new ArrayList<>(Objects.requireNonNullElse(execution.getChanges(), List.of()));
        for (AttributeValue value : event.getChanges()) {
            changes.removeIf(
                    old -> old.getAttribute().equals(value.getAttribute()) && Objects.equals(old.getActor(), other));
            changes.add(change(value, other));
        }
        execution.setChanges(changes);
    }

    /** Brings up to date those of a command's values that a later write moved again. */
    static void update(Event written, Command command) {
        List<ReportedChange> changes = command.getChanges();
        String actor = command.getTarget() == null ? command.getActor() : command.getTarget();
        if (changes != null && Objects.equals(actor, written.getActor())) {
            command.setChanges(changes.stream()
                    .map(old -> written.getChanges().stream()
                            .filter(value -> value.getAttribute().equals(old.getAttribute()))
                            .map(value -> change(value, null))
                            .findFirst()
                            .orElse(old))
                    .toList());
        }
    }

    static ReportedChange change(AttributeValue value, @Nullable String actor) {
        Float current = value.getCurrent() == value.getBase() ? null : value.getCurrent();
        return new ReportedChange(value.getAttribute(), value.getBase(), current, actor);
    }

    private static void addHit(Write write, Command execution) {
        if (write.getFlow() == Flow.fills) {
            execution.setHealing(sum(execution.getHealing(), write.getAmount()));
            return;
        }
        execution.setDamage(sum(execution.getDamage(), write.getAmount()));
        for (Share share : write.getShares()) {
            if (share.getAttribute() == null) {
                execution.setAbsorbed(sum(execution.getAbsorbed(), share.getAmount()));
            }
        }
    }

    private static float sum(@Nullable Float soFar, float more) {
        return soFar == null ? more : Math.min(soFar + more, Float.MAX_VALUE);
    }
}
