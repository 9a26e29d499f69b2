package effectledger.benchmarks;

import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.ObjectStores;
import effectledger.plumbing.settings.Settings;
import effectledger.teststack.SeaweedFs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where the archives lie: in SeaweedFS on loopback if that is installed, and else in a folder. */
final class ArchiveStore implements AutoCloseable {
    private final Path folder;
    private final @Nullable SeaweedFs server;

    private ArchiveStore(Path folder, @Nullable SeaweedFs server) {
        this.folder = folder;
        this.server = server;
    }

    static ArchiveStore open(Path folder) throws IOException {
        if (SeaweedFs.program().isEmpty()) {
            System.err.println(
                    "The archive is a folder. For S3, put weed on the PATH, or its path in LEDGER_TEST_WEED.");
            return new ArchiveStore(folder, null);
        }
        return new ArchiveStore(folder, SeaweedFs.start(folder));
    }

    /** The figures' keys start with it, so that a folder's cannot be taken for a server's. */
    String kind() {
        return server == null ? "folder" : "s3";
    }

    /** Those of a ledger with an archive of its own, and some more. */
    Map<String, String> settings(String ledger, Map<String, String> more) {
        Map<String, String> settings = new HashMap<>(more);
        settings.putAll(
                server == null ? Map.of("archive.url", folder.resolve(ledger).toString()) : server.settings(ledger));
        return settings;
    }

    /** The sizes of the files under a folder of a ledger's archive. */
    LongSummaryStatistics sizes(Kafka kafka, String ledger, String under) {
        Settings settings = Settings.of(settings(ledger, kafka.settings(ledger)));
        try (ObjectStore objects = ObjectStores.existing(settings.archive().orElseThrow())) {
            return objects.list(under, "")
                    .mapToLong(name -> objects.size(name).orElseThrow())
                    .summaryStatistics();
        }
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
        }
    }
}
