package effectledger.archive.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import effectledger.archive.Archive;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.teststack.SeaweedFs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

class S3StoreTest extends StoreContract {
    private static SeaweedFs weed;

    private String prefix;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        System.setProperty("aws.disableEc2Metadata", "true");
        weed = SeaweedFs.start(folder);
    }

    @AfterAll
    static void stopServer() {
        if (weed != null) {
            weed.close();
        }
    }

    @Override
    ObjectStore fresh() {
        prefix = "Tests/" + ObjectNames.unique();
        return ObjectStores.existing(settings(Map.of()));
    }

    @Test
    void anUploadThatACrashCutOffIsDropped() {
        try (S3Client s3 = S3Clients.of(settings(Map.of()))) {
            String key = prefix + "/fights/cut";
            String id = s3.createMultipartUpload(
                            upload -> upload.bucket(SeaweedFs.BUCKET).key(key))
                    .uploadId();
            s3.uploadPart(
                    part -> part.bucket(SeaweedFs.BUCKET).key(key).uploadId(id).partNumber(1),
                    RequestBody.fromString("half"));

            store.dropUnfinished(Instant.now().minusSeconds(3600));
            assertThat(s3.listMultipartUploads(list -> list.bucket(SeaweedFs.BUCKET))
                            .uploads())
                    .hasSize(1);
            store.dropUnfinished(Instant.now());
            assertThat(s3.listMultipartUploads(list -> list.bucket(SeaweedFs.BUCKET))
                            .uploads())
                    .isEmpty();
        }
    }

    @Test
    void aWrongSecretIsRefusedAtTheStartAndNotShown() {
        assertThatThrownBy(() -> Archive.open(settings(Map.of("archive.s3.secret.key", "hush")), scratch))
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining("403 SignatureDoesNotMatch")
                .hasMessageNotContaining("hush");
    }

    @Test
    void aServerThatOverwritesIsRefusedAtTheStart() throws IOException {
        HttpHandler acceptsAnything = exchange -> {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        };

        against(acceptsAnything, settings -> assertThatThrownBy(() -> Archive.open(settings, scratch))
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining("in spite of If-None-Match"));
    }

    @Test
    void aServerThatIsDownStopsNoStart() throws IOException {
        HttpHandler down = exchange -> {
            exchange.sendResponseHeaders(500, -1);
            exchange.close();
        };

        against(down, settings -> {
            try (Archive archive = Archive.open(settings, scratch)) {
                assertThatThrownBy(() -> archive.manifest().head())
                        .isInstanceOf(Unavailable.class)
                        .hasMessageContaining("500");
            }
        });
    }

    @Test
    void anAnswerThatBreaksOffIsAnOutageAndNoDamage() throws IOException {
        HttpHandler breaksOff = exchange -> {
            exchange.sendResponseHeaders(206, 100);
            exchange.getResponseBody().write(new byte[10]);
            exchange.getResponseBody().flush();
            exchange.close();
        };

        against(breaksOff, settings -> {
            try (ObjectStore broken = ObjectStores.existing(settings)) {
                assertThatThrownBy(() -> broken.read("a", 0, 100)).isInstanceOf(Unavailable.class);
            }
        });
    }

    private void against(HttpHandler handler, Consumer<ArchiveSettings> test) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        try {
            test.accept(settings(Map.of(
                    "archive.s3.endpoint",
                    "http://127.0.0.1:" + server.getAddress().getPort())));
        } finally {
            server.stop(0);
        }
    }

    private ArchiveSettings settings(Map<String, String> changed) {
        Map<String, String> all = weed.settings(prefix);
        all.putAll(changed);
        return ArchiveSettings.of(all).orElseThrow();
    }
}
