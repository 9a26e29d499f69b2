package effectledger.archive.fights;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.archive.objects.ObjectStore;
import effectledger.replay.DamagedFight;
import effectledger.replay.file.FightBytes;
import effectledger.schemas.ArchivedFile;
import java.util.function.IntConsumer;

/** A fight file in the store, read in pages of a fixed size, so that neighbouring reads cost one request. */
final class StoredBytes implements FightBytes {
    /** A seek reads a checkpoint and about this much of packed events. */
    private static final int SEEK_PAGE_BYTES = 256 << 10;

    private static final int SCAN_PAGE_BYTES = 4 << 20;

    record Page(String file, long number) {}

    private final ObjectStore objects;
    private final ArchivedFile file;
    private final Cache<Page, byte[]> pages;
    private final int pageBytes;
    private final IntConsumer fetched;

    private StoredBytes(
            ObjectStore objects, ArchivedFile file, Cache<Page, byte[]> pages, int pageBytes, IntConsumer fetched) {
        this.objects = objects;
        this.file = file;
        this.pages = pages;
        this.pageBytes = pageBytes;
        this.fetched = fetched;
    }

    /** @param fetched hears the size of each page that the cache did not have */
    static StoredBytes forSeeking(
            ObjectStore objects, ArchivedFile file, Cache<Page, byte[]> shared, IntConsumer fetched) {
        return new StoredBytes(objects, file, shared, SEEK_PAGE_BYTES, fetched);
    }

    /** For reading from front to back what the store holds now, past any cache. */
    static StoredBytes forScanning(ObjectStore objects, ArchivedFile file) {
        return new StoredBytes(objects, file, cacheOf(2L * SCAN_PAGE_BYTES), SCAN_PAGE_BYTES, bytes -> {});
    }

    static Cache<Page, byte[]> cacheOf(long bytes) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(bytes)
                .weigher((Page page, byte[] content) -> content.length)
                .build();
    }

    @Override
    public String name() {
        return objects.describe(file.getName());
    }

    @Override
    public long size() {
        return file.getSize();
    }

    @Override
    public FightBytes.Reader open() {
        return new PageReader();
    }

    private byte[] page(long number) {
        // Not loaded under the cache's lock, where a store that hangs would hold up readers of other pages.
        Page key = new Page(file.getName(), number);
        byte[] page = pages.getIfPresent(key);
        if (page == null) {
            page = fetch(number * pageBytes);
            pages.put(key, page);
        }
        return page;
    }

    private byte[] fetch(long offset) {
        int length = (int) Math.min(pageBytes, size() - offset);
        byte[] page = objects.read(file.getName(), offset, length);
        fetched.accept(page.length);
        if (length <= 0 || page.length < length) {
            throw new DamagedFight(name() + " is missing from the archive, or cut short. Run `ledger verify --all`.");
        }
        return page;
    }

    /** Holds on to its last page, which the cache may have turned away. */
    private final class PageReader implements FightBytes.Reader {
        private long number = -1;
        private byte[] page = new byte[0];

        @Override
        public byte[] read(long offset, int length) {
            byte[] bytes = new byte[length];
            for (int done = 0; done < length; ) {
                long at = offset + done;
                if (at / pageBytes != number) {
                    page = page(at / pageBytes);
                    number = at / pageBytes;
                }
                int from = (int) (at % pageBytes);
                int count = Math.min(length - done, pageBytes - from);
                System.arraycopy(page, from, bytes, done, count);
                done += count;
            }
            return bytes;
        }
    }
}
