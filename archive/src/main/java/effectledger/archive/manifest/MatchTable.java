package effectledger.archive.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Chain;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;

/**
 * A few numbers for each of millions of matches, in one array. A match is known by 127 bits of the SHA-256 of its id,
 * so a row takes 16 bytes and its numbers, however long the id. For one thread.
 */
public final class MatchTable {
    private static final int KEY_LONGS = 2;
    private static final int FIRST_ROWS = 64;

    private final MessageDigest sha256 = Chain.sha256();
    private final int rowLongs;
    private long[] rows;
    private int size;

    public MatchTable(int columns) {
        rowLongs = KEY_LONGS + columns;
        rows = new long[FIRST_ROWS * rowLongs];
    }

    /** Its numbers, in a copy; all 0 if it has none. */
    public long[] get(String match) {
        ByteBuffer key = key(match);
        int row = find(key.getLong(0) | 1, key.getLong(Long.BYTES));
        return Arrays.copyOfRange(rows, row + KEY_LONGS, row + rowLongs);
    }

    public void put(String match, long... numbers) {
        if (4L * size * rowLongs >= 3L * rows.length) {
            grow();
        }
        ByteBuffer key = key(match);
        // The lowest bit is set, so that 0 marks a free row.
        long high = key.getLong(0) | 1;
        long low = key.getLong(Long.BYTES);
        int row = find(high, low);
        size += rows[row] == 0 ? 1 : 0;
        rows[row] = high;
        rows[row + 1] = low;
        System.arraycopy(numbers, 0, rows, row + KEY_LONGS, rowLongs - KEY_LONGS);
    }

    private ByteBuffer key(String match) {
        return ByteBuffer.wrap(sha256.digest(match.getBytes(UTF_8)));
    }

    /** Where the key's row begins, or else the free one that it would take. */
    private int find(long high, long low) {
        int row = Math.floorMod(low, rows.length / rowLongs) * rowLongs;
        while (rows[row] != 0 && (rows[row] != high || rows[row + 1] != low)) {
            row = (row + rowLongs) % rows.length;
        }
        return row;
    }

    private void grow() {
        long[] old = rows;
        rows = new long[Math.multiplyExact(old.length / rowLongs * 3 / 2, rowLongs)];
        for (int row = 0; row < old.length; row += rowLongs) {
            if (old[row] != 0) {
                System.arraycopy(old, row, rows, find(old[row], old[row + 1]), rowLongs);
            }
        }
    }
}
