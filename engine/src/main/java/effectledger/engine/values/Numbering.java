package effectledger.engine.values;

import static java.util.Objects.requireNonNull;

import effectledger.engine.state.Serial;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers places 0, 1, 2 as they are added. A place is a position in an actor or an instance, and looking one up
 * allocates nothing. A settling nearly always has a handful, which a search finds sooner than a hash table is made;
 * one that reaches thousands gets the table.
 */
final class Numbering {
    static final int ABSENT = -1;
    private static final int HANDFUL = 8;
    private static final int GOLDEN_RATIO = 0x9E3779B9;
    private static final Serial[] NO_OWNERS = {};
    private static final int[] NONE = {};

    private @Nullable Serial[] owners = NO_OWNERS;
    private int[] positions = NONE;
    private int size;

    /** Each number plus one, in the first free slot from its place's hash on. It is at most half full. */
    private int[] table = NONE;

    int numberOf(Serial owner, int position) {
        if (size > HANDFUL) {
            return table[slotOf(owner, position)] - 1;
        }
        int number = size - 1;
        while (number != ABSENT && !isAt(number, owner, position)) {
            number--;
        }
        return number;
    }

    /** Whether it was new. */
    boolean add(Serial owner, int position) {
        if (numberOf(owner, position) != ABSENT) {
            return false;
        }
        if (size == owners.length) {
            owners = Arrays.copyOf(owners, Math.max(HANDFUL, 4 * size));
            positions = Arrays.copyOf(positions, owners.length);
        }
        owners[size] = owner;
        positions[size++] = position;
        if (size > HANDFUL) {
            index();
        }
        return true;
    }

    void clear() {
        Arrays.fill(owners, 0, size, null);
        size = 0;
        table = NONE;
    }

    private void index() {
        int first = size - 1;
        if (table.length < 2 * size) {
            table = new int[8 * Integer.highestOneBit(size)];
            first = 0;
        }
        for (int number = first; number < size; number++) {
            table[slotOf(requireNonNull(owners[number]), positions[number])] = number + 1;
        }
    }

    private int slotOf(Serial owner, int position) {
        int hash = (owner.serial() * GOLDEN_RATIO + position) * GOLDEN_RATIO;
        int slot = hash >>> Integer.numberOfLeadingZeros(table.length - 1);
        while (table[slot] != 0 && !isAt(table[slot] - 1, owner, position)) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    @SuppressWarnings("ReferenceEquality") // Actors and instances are equal only to themselves.
    private boolean isAt(int number, @Nullable Serial owner, int position) {
        return owners[number] == owner && positions[number] == position;
    }
}
