package effectledger.engine.rehearsal;

import effectledger.schemas.InstanceNotes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The draft notes on an actor's instances. Every command makes several of these, so it is a sorted list, not a tree. */
public final class NotesByInstance {
    private final List<InstanceNotes> sorted;

    NotesByInstance(int room) {
        sorted = new ArrayList<>(room);
    }

    /** Oldest instance first. Do not change the list. */
    public List<InstanceNotes> values() {
        return sorted;
    }

    public @Nullable InstanceNotes get(long instance) {
        int place = placeOf(instance);
        return place < 0 ? null : sorted.get(place);
    }

    public void put(InstanceNotes notes) {
        int place = placeOf(notes.getInstance());
        if (place < 0) {
            sorted.add(-1 - place, notes);
        } else {
            sorted.set(place, notes);
        }
    }

    void remove(long instance) {
        sorted.removeIf(notes -> notes.getInstance() == instance);
    }

    void replaceWith(NotesByInstance other) {
        sorted.clear();
        sorted.addAll(other.sorted);
    }

    /** As {@code Collections.binarySearch} gives it. The last is tried first, since notes are added in order. */
    private int placeOf(long instance) {
        int low = 0;
        int high = sorted.size() - 1;
        for (int tried = high; low <= high; tried = (low + high) >>> 1) {
            long found = sorted.get(tried).getInstance();
            if (found == instance) {
                return tried;
            } else if (found < instance) {
                low = tried + 1;
            } else {
                high = tried - 1;
            }
        }
        return -1 - low;
    }
}
