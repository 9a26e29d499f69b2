package effectledger.plumbing.store;

import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/**
 * One task's RocksDB store. Its task writes, and any thread may read. Scans are lazy and go page by page, so they hold
 * nothing open, and entries may be deleted as they pass. Once the task has closed, reading throws {@link Unavailable}.
 */
public final class Store implements StoreWriter, AutoCloseable {
    static final String NAME = TopicSetup.STORE;

    private static final int FIRST_PAGE_ENTRIES = 1;
    private static final int PAGE_ENTRIES = 1024;
    private static final int PAGE_BYTES = 256 * 1024;

    private final KeyValueStore<Bytes, byte[]> store;
    private final Supplier<FeatureLevel> level;
    private volatile boolean closed;

    /** The store of the task that a processor belongs to. What is put in it can be read by any instance at the level. */
    public Store(ProcessorContext<?, ?> context, Supplier<FeatureLevel> level) {
        this.level = level;
        store = context.getStateStore(NAME);
    }

    /** Gives a processor a store and a {@link CommitHook}. */
    public static void attach(Topology topology, String processor) {
        topology.addStateStore(
                Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(NAME), Serdes.Bytes(), Serdes.ByteArray()),
                processor);
        topology.addStateStore(new CommitHook.Builder(), processor);
    }

    /** The topic that backs the store of an application. */
    public static String changelog(String applicationId) {
        return TopicSetup.changelogOf(applicationId);
    }

    @Override
    public void put(Bytes key, byte @Nullable [] value) {
        store.put(key, value == null ? null : asStored(value));
    }

    /** A value as {@link #put} would store it, for a caller that cuts it into chunks first. */
    public byte[] asStored(byte[] value) {
        return level.get().stored(value);
    }

    /** The level that every instance has which may take this store over. */
    public FeatureLevel level() {
        return level.get();
    }

    public Optional<byte[]> get(StoreKey key) {
        return reading(() -> Optional.ofNullable(store.get(key.bytes())));
    }

    /** The entries whose keys start with a prefix, in order. */
    public Stream<Entry> scan(StoreKey prefix) {
        return scan(prefix, prefix.end());
    }

    /** The entries between two keys, both included, in order. */
    public Stream<Entry> scan(StoreKey from, StoreKey to) {
        return pages(from.bytes(), to.bytes(), false);
    }

    /** The entries between two keys, both included, last first. */
    public Stream<Entry> scanBack(StoreKey from, StoreKey to) {
        return pages(from.bytes(), to.bytes(), true);
    }

    private Stream<Entry> pages(Bytes from, Bytes to, boolean back) {
        if (from.compareTo(to) > 0) {
            return Stream.empty();
        }
        // Pages start small and grow, since many scans want only their first entry.
        return Stream.iterate(page(from, to, back, null, FIRST_PAGE_ENTRIES), page -> !page.isEmpty(), page -> {
                    Bytes last = page.get(page.size() - 1).key();
                    int entries = Math.min(PAGE_ENTRIES, 32 * page.size());
                    return back ? page(from, last, true, last, entries) : page(last, to, false, last, entries);
                })
                .flatMap(List::stream);
    }

    private List<Entry> page(Bytes from, Bytes to, boolean back, @Nullable Bytes seen, int entries) {
        return reading(() -> {
            List<Entry> page = new ArrayList<>();
            try (KeyValueIterator<Bytes, byte[]> range = back ? store.reverseRange(from, to) : store.range(from, to)) {
                for (long bytes = 0; page.size() < entries && bytes < PAGE_BYTES && range.hasNext(); ) {
                    KeyValue<Bytes, byte[]> entry = range.next();
                    if (!entry.key.equals(seen)) {
                        page.add(new Entry(entry.key, entry.value));
                        bytes += entry.value.length;
                    }
                }
            }
            return page;
        });
    }

    private <T> T reading(Supplier<T> read) {
        try {
            T result = read.get();
            // Checked afterwards: Streams may reopen the same store, empty, to restore it.
            if (!closed) {
                return result;
            }
        } catch (InvalidStateStoreException e) {
            throw new Unavailable("The store is being moved or restored.", e);
        }
        throw new Unavailable("The store is being moved or restored.");
    }

    @Override
    public void close() {
        closed = true;
    }

    /** A key and its value. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    public record Entry(Bytes key, byte[] value) {
        public StoreKey.Parts parts() {
            return new StoreKey.Parts(key);
        }
    }
}
