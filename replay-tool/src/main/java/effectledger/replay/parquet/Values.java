package effectledger.replay.parquet;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.apache.parquet.format.Statistics;

/** The values of one column in one row group, nulls left out. */
sealed interface Values permits Values.Flags, Values.Wholes, Values.Floats, Values.Doubles, Texts {
    void add(Object value);

    /** How much memory they take. */
    int bytes();

    /** What a data page holds of them: their places in the dictionary if there is one, or else themselves. */
    Bytes encoded();

    default Optional<Dictionary> dictionary() {
        return Optional.empty();
    }

    /** Notes the least and the greatest where it knows them, so that a query can pass over the row group. */
    default void bound(Statistics statistics) {}

    record Dictionary(int size, Bytes entries) {}

    final class Flags implements Values {
        private final BitSet flags = new BitSet();
        private int count;

        @Override
        public void add(Object value) {
            flags.set(count++, (Boolean) value);
        }

        @Override
        public int bytes() {
            return (count + Byte.SIZE - 1) / Byte.SIZE;
        }

        @Override
        public Bytes encoded() {
            Bytes packed = new Bytes();
            packed.room(bytes()).put(Arrays.copyOf(flags.toByteArray(), bytes()));
            return packed;
        }
    }

    final class Wholes implements Values {
        private final Bytes plain = new Bytes();
        private long least = Long.MAX_VALUE;
        private long greatest = Long.MIN_VALUE;

        @Override
        public void add(Object value) {
            long whole = ((Number) value).longValue();
            plain.room(Long.BYTES).putLong(whole);
            least = Math.min(least, whole);
            greatest = Math.max(greatest, whole);
        }

        @Override
        public int bytes() {
            return plain.size();
        }

        @Override
        public Bytes encoded() {
            return plain;
        }

        @Override
        public void bound(Statistics statistics) {
            if (least <= greatest) {
                statistics.setMin_value(bytesOf(least)).setMax_value(bytesOf(greatest));
            }
        }
    }

    /** These are amounts, which lie in no order, so bounds would spare a query nothing. */
    final class Floats implements Values {
        private final Bytes plain = new Bytes();

        @Override
        public void add(Object value) {
            plain.room(Float.BYTES).putFloat((Float) value);
        }

        @Override
        public int bytes() {
            return plain.size();
        }

        @Override
        public Bytes encoded() {
            return plain;
        }
    }

    final class Doubles implements Values {
        private final Bytes plain = new Bytes();
        private double least = Double.POSITIVE_INFINITY;
        private double greatest = Double.NEGATIVE_INFINITY;

        @Override
        public void add(Object value) {
            double real = (Double) value;
            plain.room(Double.BYTES).putDouble(real);
            least = Math.min(least, real);
            greatest = Math.max(greatest, real);
        }

        @Override
        public int bytes() {
            return plain.size();
        }

        @Override
        public Bytes encoded() {
            return plain;
        }

        /** One NaN makes both NaN, and so leaves no bounds. The format wants a bound of zero to take in both zeros. */
        @Override
        public void bound(Statistics statistics) {
            if (least <= greatest) {
                statistics
                        .setMin_value(bytesOf(Double.doubleToLongBits(least == 0 ? -0.0 : least)))
                        .setMax_value(bytesOf(Double.doubleToLongBits(greatest == 0 ? 0.0 : greatest)));
            }
        }
    }

    private static byte[] bytesOf(long value) {
        Bytes bytes = new Bytes();
        return bytes.room(Long.BYTES).putLong(value).array();
    }
}
