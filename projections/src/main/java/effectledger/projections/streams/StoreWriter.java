package effectledger.projections.streams;

import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** Where a store's entries go: the store itself or, in a rebuild, its changelog. */
public interface StoreWriter {
    /** Sets an entry; null deletes it. */
    void put(Bytes key, byte @Nullable [] value);

    default void put(StoreKey key, byte[] value) {
        put(key.bytes(), value);
    }

    default void delete(StoreKey key) {
        put(key.bytes(), null);
    }
}
