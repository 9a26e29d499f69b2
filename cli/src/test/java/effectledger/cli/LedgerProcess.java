package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.testkit.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The command in a JVM of its own, for what only a process can show: signals, ports, locks and pipes. */
final class LedgerProcess implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Process process;
    private final Path out;
    private final Path err;

    LedgerProcess(Path folder, Object... args) throws IOException {
        out = Files.createTempFile(folder, "out", ".txt");
        err = Files.createTempFile(folder, "err", ".txt");
        process = builder(folder, args)
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
    }

    static LedgerProcess up(Path folder, Path data) throws IOException {
        return new LedgerProcess(folder, "up", "--data", data, "--port", 0, "--kafka-port", 0);
    }

    static ProcessBuilder builder(Path folder, Object... args) {
        ProcessBuilder builder =
                ChildJvm.running(Ledger.class, List.of(), Run.words(args)).directory(folder.toFile());
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    /** The address on the line that says it is ready. */
    String awaitUrl() throws IOException {
        await().atMost(PATIENCE)
                .until(() -> !process.isAlive() || Files.readString(out).contains("\n"));
        assertThat(Files.readString(out)).as(Files.readString(err)).startsWith("ready http://127.0.0.1:");
        return Files.readString(out).split("\\s", -1)[1];
    }

    /** Asks it to stop. A build's background jobs ignore Ctrl-C's SIGINT, and the JVM treats SIGTERM the same way. */
    Run stop() throws IOException, InterruptedException {
        process.destroy();
        return awaitExit();
    }

    Run awaitExit() throws IOException, InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    /** {@code kill -9}. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
