package effectledger.cli;

import static effectledger.cli.Run.RULES;
import static effectledger.cli.Run.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.cli.terminal.Failure;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code up}, {@code rebuild} and {@code demo} as processes of their own. */
@Tag("broker")
class ProcessTest {
    private static final int COMMANDS = 10_000;

    @TempDir
    Path folder;

    /** One story, because each start of a broker costs seconds. */
    @Test
    void aMatchOutlivesAKillAndARebuild() throws Exception {
        Path data = folder.resolve("data");
        List<String> lines = Fights.brawl("long", 7, COMMANDS);
        Path whole = Fights.write(folder, lines);
        Path allButTheLast = Fights.write(folder, lines.subList(0, COMMANDS - 100));

        killInTheMiddleOf(allButTheLast, data);

        String stateBefore;
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            assertThat(at(url, "send", allButTheLast, "--rules", RULES, "--json")
                            .json()
                            .text("hash"))
                    .isEqualTo(Run.hashOf(allButTheLast, RULES));
            stateBefore = at(url, "state", "long", "--at", 500, "--json").text();
            Run stopped = up.stop();
            assertThat(stopped.status()).isIn(0, 143);
            assertThat(stopped.err().lines()).allMatch(ProcessTest::isProgress);
        }

        try (LedgerProcess rebuild = new LedgerProcess(folder, "rebuild", "--data", data)) {
            assertThat(rebuild.awaitExit().text()).contains("1 open");
        }

        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            assertThat(at(url, "send", whole, "--json").json().text("hash")).isEqualTo(Run.hashOf(whole, RULES));
            assertThat(at(url, "state", "long", "--at", 500, "--json").text()).isEqualTo(stateBefore);
            // It reads ledger.events itself, where an event that was doubled or lost would break the chain.
            assertThat(at(url, "verify", "long", "--json").json().count("commands"))
                    .isEqualTo(COMMANDS);
            assertThat(at(url, "rejects", "--json").text()).isEmpty();
            try (LedgerProcess second = LedgerProcess.up(folder, data)) {
                assertThat(oneLine(second)).contains(data.toString(), "in use");
            }
        }
    }

    /** After a kill, Kafka dropped the markers of a transaction that history had committed. */
    @Test
    void aFolderWithAHangingTransactionOpensWholeAndAFailedWriteIsToldOnTheConsole() throws Exception {
        Path data = leftByTheFirstRelease("stuck.zip");
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            await().atMost(LedgerProcess.PATIENCE).untilAsserted(() -> assertThat(
                            at(url, "verify", "long", "--json").exits(0).json().count("commands"))
                    .isEqualTo(9_999));

            assertSaysWhyItStopsWhenKafkaCannotWrite(up, data);
        }
        assertThat(Files.readAllLines(data.resolve("logs/ledger.log")))
                .filteredOn(line -> line.contains("left hanging"))
                .hasSize(2)
                .allMatch(line -> line.contains("COMMIT"));
    }

    /** A kill cut off one command's thousands of events, and at the next start Kafka dropped their abort marker. */
    @Test
    void aFolderWithAHangingAbortIsRebuiltWithoutItsEvents() throws Exception {
        try (LedgerProcess rebuild =
                new LedgerProcess(folder, "rebuild", "--data", leftByTheFirstRelease("crashed.zip"))) {
            assertThat(rebuild.awaitExit().text()).contains("1 match (1 open) from 3 events");
        }
    }

    @ParameterizedTest
    @CsvSource({"--port, --kafka-port", "--kafka-port, --port"})
    void aTakenPortGetsOneLine(String taken, String free) throws Exception {
        try (ServerSocket holder = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                LedgerProcess up = new LedgerProcess(folder, "up", taken, holder.getLocalPort(), free, 0)) {
            assertThat(oneLine(up)).contains(Integer.toString(holder.getLocalPort()));
        }
    }

    @Test
    void theDemoPlaysTheExamplesFromAnyFolder() throws Exception {
        try (LedgerProcess demo = new LedgerProcess(folder, "demo", "--exit", "--port", 0, "--kafka-port", 0)) {
            assertThat(demo.awaitExit().text())
                    .containsSubsequence(
                            "== shootout", "recorded with no rules", "3 findings", "p-4004", "== duel", "ledger audit")
                    .containsSubsequence(
                            "== duel", "BASE", "CURRENT", Run.hashOf(Checkout.ARENA.resolve("duel.jsonl"), RULES))
                    .containsSubsequence("== honest", "No findings.", "== cheating", "7 findings", "http://127.0.0.1:");
        }
        assertThat(folder.toFile().list()).as("nothing is left behind").allMatch(name -> name.endsWith(".txt"));
    }

    @Test
    void viewServesAFightFileWithNoKafka() throws Exception {
        Path fight = folder.resolve("duel.fight");
        Run.ledger("run", Checkout.ARENA.resolve("duel.jsonl"), "--rules", RULES, "--out", fight)
                .exits(0);
        try (LedgerProcess view = new LedgerProcess(folder, "view", fight)) {
            assertThat(at(view.awaitUrl(), "state", "duel").text())
                    .isEqualTo(Run.ledger("state", fight).text());
        }
    }

    /** A data folder, less the stores and the segments' indexes, which are built again. */
    private Path leftByTheFirstRelease(String archive) throws IOException {
        return Zips.unpack(Checkout.ROOT.resolve("cli/src/test/resources/" + archive), folder.resolve("data"));
    }

    /** A folder takes the name of a file that Kafka writes every few seconds. A full disk ends it the same way. */
    private static void assertSaysWhyItStopsWhenKafkaCannotWrite(LedgerProcess up, Path data) throws Exception {
        await().atMost(LedgerProcess.PATIENCE)
                .until(data.resolve("kafka/logs/replication-offset-checkpoint.tmp")
                        .toFile()::mkdir);
        assertThat(up.awaitExit().exits(Failure.UNREACHABLE).err())
                .contains("Kafka cannot go on", data.toString())
                .doesNotContain("\tat ");
    }

    private void killInTheMiddleOf(Path commands, Path data) throws Exception {
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            CompletableFuture<Run> send = CompletableFuture.supplyAsync(
                    () -> at(url, "send", commands, "--rules", RULES), task -> new Thread(task).start());
            await().atMost(LedgerProcess.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> send.isDone()
                            || at(url, "state", "long", "--seq", 1).status() == 0);
            up.kill();
            send.get().exits(Failure.UNREACHABLE);
        }
    }

    /** What a slow machine shows while it starts. */
    private static boolean isProgress(String line) {
        return line.startsWith("Starting") || line.startsWith("Waiting for");
    }

    /** The message of a start that fails. */
    private static String oneLine(LedgerProcess process) throws Exception {
        List<String> lines = process.awaitExit()
                .exits(Failure.BAD_INPUT)
                .err()
                .lines()
                .filter(line -> !isProgress(line))
                .toList();
        assertThat(lines).hasSize(1);
        return lines.get(0);
    }
}
