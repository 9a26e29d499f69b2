package effectledger.teststack;

import effectledger.embedded.Loopback;
import effectledger.testkit.Needs;
import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A real S3 server, as a process on loopback that a test can kill and start again. It sends no telemetry. */
public final class SeaweedFs implements AutoCloseable {
    public static final String BUCKET = "fights";

    private static final String ACCESS_KEY = "tester";
    private static final String SECRET_KEY = "a-secret-for-tests";
    private static final Duration READY_WITHIN = Duration.ofMinutes(2);

    private final Path folder;
    private final int port = Loopback.freePort();
    private final List<String> command = new ArrayList<>();
    private volatile Process process;

    private SeaweedFs(Path program, Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        // Anyone may read, so that readiness can be asked without a signature. Writing takes the key.
        Path logins = Files.writeString(folder.resolve("logins.json"), """
                {"identities": [
                  {"name": "anonymous", "actions": ["Read"]},
                  {"name": "tester", "actions": ["Admin"], "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
                """.formatted(ACCESS_KEY, SECRET_KEY));
        command.addAll(List.of(
                program.toString(),
                "server",
                "-s3",
                "-master.telemetry=false",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-s3.ip.bind=127.0.0.1",
                "-dir=" + folder,
                "-s3.config=" + logins,
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=100",
                "-volume.minFreeSpace=100MiB",
                "-master.electionTimeout=500ms",
                "-master.heartbeatInterval=50ms",
                "-filer.localSocket=filer.sock",
                "-s3.localSocket=s3.sock"));
        for (String listener : List.of(
                "master.port",
                "master.port.grpc",
                "volume.port",
                "volume.port.grpc",
                "filer.port",
                "filer.port.grpc",
                "s3.port.grpc")) {
            command.add("-" + listener + "=" + Loopback.freePort());
        }
        process = launch();
        Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    }

    /**
     * Starts the {@code weed} that {@code LEDGER_TEST_WEED} names, or else the one on the PATH, and returns once
     * {@link #BUCKET} can be written to. Without one the test is skipped, except in CI.
     */
    public static SeaweedFs start(Path folder) throws IOException {
        Needs.needs(program().isPresent(), "SeaweedFS: weed on the PATH, or its path in LEDGER_TEST_WEED");
        SeaweedFs server = new SeaweedFs(program().orElseThrow(), folder);
        server.awaitReady();
        return server;
    }

    /** What {@link #start} would run, if it is installed. */
    public static Optional<Path> program() {
        return Stream.concat(
                        Stream.ofNullable(System.getenv("LEDGER_TEST_WEED")).map(Path::of),
                        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                                .map(path -> Path.of(path, "weed")))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** A ledger's settings for an archive under a prefix of the bucket. They leave the SDK nothing to look up. */
    public Map<String, String> settings(String prefix) {
        return new HashMap<>(Map.of(
                "archive.url",
                "s3://" + BUCKET + "/" + prefix,
                "archive.s3.endpoint",
                "http://127.0.0.1:" + port,
                "archive.s3.region",
                "us-east-1",
                "archive.s3.access.key",
                ACCESS_KEY,
                "archive.s3.secret.key",
                SECRET_KEY));
    }

    /** As {@code kill -9}. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Starts it again on the same folder and ports, and returns once it serves what it had. */
    public void restart() throws IOException {
        kill();
        process = launch();
        awaitReady();
    }

    private Process launch() throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log().toFile()))
                .start();
    }

    private void awaitReady() throws IOException {
        Instant deadline = Instant.now().plus(READY_WITHIN);
        while (!isReady()) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                kill();
                throw new IOException("SeaweedFS did not start. Its log:\n" + Files.readString(log()));
            }
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    /** A file put into the bucket's folder makes the bucket, and takes the master, a volume and the filer. */
    private boolean isReady() {
        String filer = command.stream()
                .filter(flag -> flag.startsWith("-filer.port="))
                .findFirst()
                .orElseThrow()
                .replace("-filer.port=", "");
        return succeeds("PUT", "http://127.0.0.1:" + filer + "/buckets/" + BUCKET + "/ready")
                && succeeds("GET", "http://127.0.0.1:" + port + "/" + BUCKET + "/ready");
    }

    private static boolean succeeds(String method, String url) {
        try {
            HttpURLConnection request =
                    (HttpURLConnection) URI.create(url).toURL().openConnection();
            request.setRequestMethod(method);
            request.setReadTimeout(10_000);
            if (method.equals("PUT")) {
                request.setDoOutput(true);
                request.getOutputStream().write('1');
            }
            request.getInputStream().close();
            return true;
        } catch (IOException notYet) {
            return false;
        }
    }

    private Path log() {
        return folder.resolve("weed.log");
    }

    @Override
    public void close() {
        kill();
    }
}
