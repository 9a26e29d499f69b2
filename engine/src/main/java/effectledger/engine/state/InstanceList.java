package effectledger.engine.state;

import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.EffectFlags;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * An actor's instances, oldest first. With many matches at once, each instance that a rule visits is a cache miss. So
 * what the rules search them for lies beside the list, worked out when it is first asked for. It is no part of the state.
 */
public final class InstanceList extends AbstractList<FoldedInstance> implements RandomAccess {
    // Each instance has four longs in `facts`.
    private static final int NUMBER = 0;
    private static final int FLAGS = 1;
    private static final int MOST_BYTES = 2;
    private static final int SURCHARGE = 3;
    private static final int FACTS = 4;
    private static final long UNKNOWN = -1;

    private FoldedInstance[] items;
    private long[] facts;
    private int size;
    private @Nullable CompiledRulebook book;
    private boolean allKnown;

    /** No instance has a flag that is not among these. */
    private long anyFlags;

    InstanceList(int room) {
        items = new FoldedInstance[Math.max(4, room)];
        facts = new long[FACTS * items.length];
    }

    @Override
    public FoldedInstance get(int position) {
        return items[Objects.checkIndex(position, size)];
    }

    @Override
    public int size() {
        return size;
    }

    @Nullable
    FoldedInstance numbered(long number) {
        int position = positionOf(number);
        return position < 0 ? null : items[position];
    }

    public boolean holds(FoldedInstance instance) {
        return instance.equals(numbered(instance.number()));
    }

    /** Those that have the {@linkplain EffectFlags flag}. */
    public List<FoldedInstance> with(long flag, CompiledRulebook rules) {
        List<FoldedInstance> found = List.of();
        for (int at = nextWith(flag, 0, rules); at >= 0; at = nextWith(flag, at + 1, rules)) {
            found = ShortLists.plus(found, items[at]);
        }
        return found;
    }

    /** The first position from there on whose instance has the flag; -1 if there is none. */
    public int nextWith(long flag, int from, CompiledRulebook rules) {
        if (!allKnown || !rules.equals(book)) {
            learn(rules);
        }
        if ((anyFlags & flag) != 0) {
            for (int position = from; position < size; position++) {
                if ((facts[FACTS * position + FLAGS] & flag) != 0) {
                    return position;
                }
            }
        }
        return -1;
    }

    /** The most bytes that they can grow to. */
    public int mostBytes(CompiledRulebook rules) {
        return sum(MOST_BYTES, rules);
    }

    /** See {@link MatchSize#surcharge}. */
    int surcharge(CompiledRulebook rules) {
        return sum(SURCHARGE, rules);
    }

    private int sum(int fact, CompiledRulebook rules) {
        learn(rules);
        int bytes = 0;
        for (int position = 0; position < size; position++) {
            if (facts[FACTS * position + MOST_BYTES] == UNKNOWN) {
                weigh(position, rules);
            }
            bytes += (int) facts[FACTS * position + fact];
        }
        return bytes;
    }

    void append(FoldedInstance instance) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
            facts = Arrays.copyOf(facts, FACTS * items.length);
        }
        items[size] = instance;
        facts[FACTS * size + NUMBER] = instance.number();
        forget(size++);
    }

    void drop(FoldedInstance instance) {
        int position = positionOf(instance.number());
        int after = --size - position;
        System.arraycopy(items, position + 1, items, position, after);
        System.arraycopy(facts, FACTS * (position + 1), facts, FACTS * position, FACTS * after);
        Arrays.fill(items, size, size + 1, null);
    }

    void applicationChanged(FoldedInstance instance) {
        forget(positionOf(instance.number()));
    }

    private int positionOf(long number) {
        int position = size - 1;
        while (position >= 0 && facts[FACTS * position + NUMBER] != number) {
            position--;
        }
        return position;
    }

    private void forget(int position) {
        facts[FACTS * position + FLAGS] = UNKNOWN;
        allKnown = false;
    }

    private void learn(CompiledRulebook rules) {
        boolean sameRules = rules.equals(book);
        if (allKnown && sameRules) {
            return;
        }
        anyFlags = 0;
        for (int position = 0; position < size; position++) {
            if (!sameRules || facts[FACTS * position + FLAGS] == UNKNOWN) {
                FoldedInstance instance = items[position];
                facts[FACTS * position + FLAGS] = instance.isRecorded() ? 0 : instance.effectIn(rules).flags;
                facts[FACTS * position + MOST_BYTES] = UNKNOWN;
            }
            anyFlags |= facts[FACTS * position + FLAGS];
        }
        book = rules;
        allKnown = true;
    }

    private void weigh(int position, CompiledRulebook rules) {
        FoldedInstance instance = items[position];
        facts[FACTS * position + MOST_BYTES] = instance.mostBytes(rules);
        facts[FACTS * position + SURCHARGE] = instance.isRecorded()
                ? MatchSize.surcharge(instance.application())
                : MatchSize.surcharge(instance.effectIn(rules), instance.application());
    }
}
