package effectledger.engine.journal;

import effectledger.engine.encoding.EncodingBuffer;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.binary.Output;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The source of draws: the command's rolls while they last, then a fixed function of the seed, the time, the target
 * and how many draws it has had at that time. No draw depends on another actor's, so dropping an unrelated command
 * changes none.
 */
public final class Draws {
    private static final float BELOW_ONE = Math.nextDown(1f);
    private static final int FRACTION_BITS = 24;

    private final FoldedMatch state;
    private final Journal journal;

    private List<Double> rolls = List.of();
    private int rollsUsed;
    private int unrecorded;

    public Draws(FoldedMatch state, Journal journal) {
        this.state = state;
        this.journal = journal;
    }

    public void serve(List<Double> rolls) {
        this.rolls = rolls;
        rollsUsed = 0;
    }

    /** The draw that a roll gives. */
    public static float of(double roll) {
        return Math.min((float) roll, BELOW_ONE);
    }

    public float draw(FoldedActor target) {
        float value = peek(target, 0);
        if (rollsUsed < rolls.size()) {
            rollsUsed++;
        } else {
            unrecorded++;
        }
        return value;
    }

    /** The draw that would come after so many more, without taking any. */
    public float peek(FoldedActor target, int ahead) {
        int roll = rollsUsed + ahead;
        if (roll < rolls.size()) {
            return of(rolls.get(roll));
        }
        long now = journal.nowMicros();
        Output input = EncodingBuffer.bytes();
        writeBigEndian(state.terms().getSeed(), Long.SIZE, input);
        writeBigEndian(now, Long.SIZE, input);
        writeBigEndian(target.drawsAt(now) + unrecorded + roll - rolls.size(), Integer.SIZE, input);
        input.writeFixed(target.id().getBytes(StandardCharsets.UTF_8));
        byte[] hash = EncodingBuffer.sha256(input);
        int bits = (hash[0] & 0xff) << 16 | (hash[1] & 0xff) << 8 | (hash[2] & 0xff);
        return bits / (float) (1 << FRACTION_BITS);
    }

    /** The target's count of seeded draws, for the next event on it to carry; 0 if it has made none since the last. */
    public int takeCount(FoldedActor target) {
        int count = unrecorded == 0 ? 0 : target.drawsAt(journal.nowMicros()) + unrecorded;
        unrecorded = 0;
        return count;
    }

    private static void writeBigEndian(long value, int bits, Output out) {
        for (int shift = bits - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
            out.writeByte((int) (value >> shift));
        }
    }
}
