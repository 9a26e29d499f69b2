package effectledger.replay.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Numbers of up to 16 bits, which are levels or places in a dictionary, for Parquet's hybrid of runs and bit-packing. */
final class Codes {
    /** Packed numbers go in groups of this many. */
    private static final int GROUP = 8;

    /** A shorter run saves less than it costs to interrupt the packing. */
    private static final int LEAST_RUN = 2 * GROUP;

    private char[] codes = new char[GROUP];
    private int count;

    static int bitsFor(int most) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(most);
    }

    void add(int code) {
        if (count == codes.length) {
            codes = Arrays.copyOf(codes, 2 * count);
        }
        codes[count++] = (char) code;
    }

    int get(int index) {
        return codes[index];
    }

    int count() {
        return count;
    }

    int bytes() {
        return count * Character.BYTES;
    }

    Bytes encode(int bits) {
        Bytes out = new Bytes();
        int written = 0;
        int at = 0;
        while (at < count) {
            int run = runAt(at);
            if (run < LEAST_RUN) {
                at += GROUP;
                continue;
            }
            pack(written, at, bits, out);
            addHeader(run << 1, out);
            for (int shift = 0; shift < bits; shift += Byte.SIZE) {
                out.add(codes[at] >> shift);
            }
            at += run;
            written = at;
        }
        pack(written, at, bits, out);
        return out;
    }

    private int runAt(int start) {
        int end = start + 1;
        while (end < count && codes[end] == codes[start]) {
            end++;
        }
        return end - start;
    }

    /** Whole groups: zeros fill the last. */
    private void pack(int from, int to, int bits, Bytes out) {
        if (from == to) {
            return;
        }
        int groups = (to - from) / GROUP;
        addHeader(groups << 1 | 1, out);
        ByteBuffer packed = out.room(groups * bits);
        int pending = 0;
        int pendingBits = 0;
        for (int i = from; i < to; i++) {
            pending |= (i < count ? codes[i] : 0) << pendingBits;
            for (pendingBits += bits; pendingBits >= Byte.SIZE; pendingBits -= Byte.SIZE) {
                packed.put((byte) pending);
                pending >>>= Byte.SIZE;
            }
        }
    }

    private static void addHeader(int header, Bytes out) {
        int rest = header;
        for (; rest >= 0x80; rest >>>= 7) {
            out.add(rest | 0x80);
        }
        out.add(rest);
    }
}
