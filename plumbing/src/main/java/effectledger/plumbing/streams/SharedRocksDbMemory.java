package effectledger.plumbing.streams;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Makes all stores in the process share one block cache, which also pays for their indexes and write buffers. */
public final class SharedRocksDbMemory implements RocksDBConfigSetter {
    static final String BYTES = "ledger.rocksdb.bytes";

    /** A deleted value stays in its file until that is compacted, so no file may grow older than this. */
    static final String OLDEST_FILE_SECONDS = "ledger.rocksdb.oldest.file.seconds";

    /** They live as long as the process: a store may reopen at any time. */
    private static final Map<Long, Pool> POOLS = new ConcurrentHashMap<>();

    @Override
    public void setConfig(String store, Options options, Map<String, Object> config) {
        Pool pool = POOLS.computeIfAbsent((Long) requireNonNull(config.get(BYTES)), Pool::of);
        BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
        table.setBlockCache(pool.cache());
        table.setCacheIndexAndFilterBlocks(true);
        table.setCacheIndexAndFilterBlocksWithHighPriority(true);
        table.setBlockSize(16 * 1024);
        options.setTableFormatConfig(table);
        options.setWriteBufferManager(pool.writeBuffers());
        options.setCompressionType(CompressionType.LZ4_COMPRESSION);
        if (config.get(OLDEST_FILE_SECONDS) instanceof Long seconds) {
            options.setPeriodicCompactionSeconds(seconds);
        }
    }

    @Override
    public void close(String store, Options options) {}

    private record Pool(Cache cache, WriteBufferManager writeBuffers) {
        static Pool of(long bytes) {
            Cache cache = new LRUCache(bytes, -1, false, 0.2);
            return new Pool(cache, new WriteBufferManager(bytes / 2, cache));
        }
    }
}
