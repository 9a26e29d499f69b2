package effectledger.processor;

import static java.util.Objects.requireNonNull;

import effectledger.schemas.Command;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The records of the commands that a match has admitted and not yet decided, and which of them the store holds. */
final class WaitingRoom {
    private final Map<Long, Received> bySlot = new HashMap<>();
    private final Set<Long> changed = new HashSet<>();
    private final Set<Long> saved = new HashSet<>();

    /** The usual command is decided as soon as it is admitted, and gets no further than here. */
    private @Nullable Received newest;

    WaitingRoom(List<Received> stored) {
        stored.forEach(received -> bySlot.put(Received.slotOf(received.command()), received));
        saved.addAll(bySlot.keySet());
    }

    void add(Received received) {
        seatNewest();
        newest = received;
    }

    @SuppressWarnings("ReferenceEquality") // The sequencer hands back the very command that it was offered.
    Received take(Command command) {
        Received received = newest;
        if (received != null && received.command() == command) {
            newest = null;
            return received;
        }
        long slot = Received.slotOf(command);
        changed.add(slot);
        return requireNonNull(bySlot.remove(slot));
    }

    void clear() {
        newest = null;
        changed.addAll(bySlot.keySet());
        bySlot.clear();
    }

    boolean differsFromStore() {
        return !changed.isEmpty() || newest != null;
    }

    void save(String match, MatchWriter writer) {
        seatNewest();
        for (long slot : changed) {
            Received received = bySlot.get(slot);
            if (received != null) {
                writer.waiting(match, slot, received);
                saved.add(slot);
            } else if (saved.remove(slot)) {
                writer.noLongerWaiting(match, slot);
            }
        }
        changed.clear();
    }

    private void seatNewest() {
        if (newest != null) {
            long slot = Received.slotOf(newest.command());
            bySlot.put(slot, newest);
            changed.add(slot);
            newest = null;
        }
    }
}
