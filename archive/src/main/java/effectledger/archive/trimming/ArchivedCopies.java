package effectledger.archive.trimming;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.archive.objects.ObjectStore;
import effectledger.schemas.ArchivedFile;
import effectledger.schemas.ArchivedMatch;
import java.time.Duration;
import java.util.OptionalLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks for a match's files once more before Kafka's copy goes, which may be days after they were read back. It asks only
 * for their sizes.
 */
final class ArchivedCopies {
    private static final Logger LOG = LoggerFactory.getLogger(ArchivedCopies.class);
    private static final int MOST_REMEMBERED = 100_000;

    private final ObjectStore objects;

    /** By file, whether it was there. A match lies at the front for many rounds, and is not asked after in each. */
    private final Cache<String, Boolean> seen = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MOST_REMEMBERED)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    ArchivedCopies(ObjectStore objects) {
        this.objects = objects;
    }

    boolean hasAll(ArchivedMatch match) {
        return match.getFiles().stream().allMatch(this::has);
    }

    private boolean has(ArchivedFile file) {
        Boolean before = seen.getIfPresent(file.getName());
        if (before != null && before) {
            return true;
        }
        boolean there = objects.size(file.getName()).equals(OptionalLong.of(file.getSize()));
        if (there || before == null) {
            seen.put(file.getName(), there);
        }
        if (!there && before == null) {
            LOG.warn(
                    "{} is missing or has another size, so Kafka is not trimmed past its match. Put it back or, if it is lost for good, run `ledger rebuild --skip-damaged`.",
                    objects.describe(file.getName()));
        }
        return there;
    }
}
