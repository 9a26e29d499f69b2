package effectledger.archive.fights;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.archive.objects.ObjectStore;
import effectledger.engine.Canonical;
import effectledger.engine.Chain;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.file.FightBytes;
import effectledger.replay.file.FightFile;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Opens archived matches for questions. A file's name is never used again, so what is cached under it is never stale.
 * Thread-safe.
 */
public final class StoredFights {
    private static final long PAGES_BYTES = 48 << 20;
    private static final long OPEN_FILES_BYTES = 32 << 20;
    private static final int HEAP_BYTES_PER_BYTE_OF_RULES = 10;
    private static final int FILE_BYTES_PER_BYTE_OF_INDEX = 500;

    private final ObjectStore objects;
    private final LongAdder fetched = new LongAdder();
    private final Cache<StoredBytes.Page, byte[]> pages = StoredBytes.cacheOf(PAGES_BYTES);
    private final Cache<String, FightFile> open = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(OPEN_FILES_BYTES)
            .weigher((String name, FightFile file) -> heapOf(file))
            .build();

    public StoredFights(ObjectStore objects) {
        this.objects = objects;
    }

    /** Reads nothing until it is asked something. */
    public Fight open(ArchivedMatch match) {
        return new PartedFight(match, file -> {
            FightFile opened = open.getIfPresent(file.getName());
            if (opened == null) {
                opened = openAfresh(match, file);
                open.put(file.getName(), opened);
            }
            return opened;
        });
    }

    /** What has been fetched from the store for the matches that were opened. */
    public long fetchedBytes() {
        return fetched.sum();
    }

    /** Verifies what the store holds now, and that it ends on the manifest's hash. */
    public Verdict verify(ArchivedMatch match, Verification verification) {
        verification.atLeast(match.getLastSeq()).orElseExpectHash(match.getLastHash());
        List<ArchivedFile> files = match.getFiles();
        if (files.size() == 1) {
            return verification.of(StoredBytes.forScanning(objects, files.get(0)));
        }
        return verification.of(
                new PartedFight(match, file -> checked(match, file, StoredBytes.forScanning(objects, file))));
    }

    private FightFile openAfresh(ArchivedMatch match, ArchivedFile file) {
        try {
            return checked(match, file, StoredBytes.forSeeking(objects, file, pages, fetched::add));
        } catch (DamagedFight e) {
            // So that it opens once the right file has been put back.
            pages.asMap().keySet().removeIf(page -> page.file().equals(file.getName()));
            throw e;
        }
    }

    private static FightFile checked(ArchivedMatch match, ArchivedFile file, FightBytes bytes) {
        FightFile opened = FightFile.openPart(bytes);
        if (!opened.match().equals(match.getMatch())
                || opened.firstSeq() != file.getFirstSeq()
                || opened.lastSeq() != file.getLastSeq()
                || !opened.lastHash().equals(Chain.hex(file.getLastHash()))) {
            throw new DamagedFight(bytes.name() + " is not the fight that was archived. Run `ledger verify --all`.");
        }
        return opened;
    }

    private static int heapOf(FightFile file) {
        long rules = (long) HEAP_BYTES_PER_BYTE_OF_RULES * Canonical.encode(file.rules()).length;
        // Even the largest must fit, or each of its events' readers would open it again.
        return (int) Math.min(OPEN_FILES_BYTES / 4, 4096 + rules + file.bytes().size() / FILE_BYTES_PER_BYTE_OF_INDEX);
    }
}
