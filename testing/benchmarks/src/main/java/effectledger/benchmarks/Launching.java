package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Skirmishes;
import effectledger.benchmarks.workloads.Workload;
import effectledger.formats.json.CommandJson;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** What a person at the command line waits for, through the real launcher; and the memory of {@code up} under load. */
final class Launching {
    private static final int COMMANDS_UNDER_LOAD = 60_000;

    private Launching() {}

    static void measure(Path folder, Figures figures) throws IOException, InterruptedException {
        Path rules = Files.write(folder.resolve("skirmish.yaml"), Skirmishes.rulesText());
        Path small = folder.resolve("small.fight");
        finish(ledger("run", commands(folder, Skirmishes.endless("small", 10), 200), "--rules", rules, "--out", small));
        for (Figures round : figures.rounds()) {
            long start = System.nanoTime();
            finish(ledger("state", small));
            round.add("stateOfSmallFileSeconds", (System.nanoTime() - start) / 1e9);
        }

        long start = System.nanoTime();
        Process up = ledger("up", "--data", folder.resolve("up"), "--port", 0, "--kafka-port", 0)
                .start();
        try {
            String ready = Objects.requireNonNull(up.inputReader().readLine(), "up did not start");
            figures.add("upSeconds", (System.nanoTime() - start) / 1e9);
            Path load = commands(folder, Skirmishes.main(), COMMANDS_UNDER_LOAD);
            finish(ledger("send", load, "--rules", rules, "--url", ready.split("\\s", -1)[1]));
            Path status = Path.of("/proc", String.valueOf(up.pid()), "status");
            if (Files.exists(status)) {
                Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith("VmHWM:"))
                        .forEach(line -> figures.add(
                                "upPeakResidentMb", Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6));
            }
        } finally {
            up.destroyForcibly().waitFor();
        }
    }

    private static Path commands(Path folder, Workload workload, int count) throws IOException {
        return Files.write(
                folder.resolve(count + ".jsonl"),
                workload.first(count).stream().map(CommandJson::text).toList());
    }

    static ProcessBuilder ledger(Object... arguments) {
        return new ProcessBuilder(
                        Stream.concat(Stream.of(System.getProperty("effectledger.launcher")), Stream.of(arguments))
                                .map(String::valueOf)
                                .toList())
                .redirectError(Redirect.INHERIT);
    }

    private static void finish(ProcessBuilder command) throws IOException, InterruptedException {
        if (command.redirectOutput(Redirect.DISCARD).start().waitFor() != 0) {
            throw new IOException(command.command() + " failed.");
        }
    }
}
