package effectledger.cli;

import effectledger.cli.command.operate.ExampleFiles;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.Terminal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/**
 * Runs the everyday commands once on the arena example, so that the launcher can have the JVM archive the classes that
 * they load. With that archive they start in about half the time.
 */
public final class ClassArchiveRun {
    private static final List<String> COMMANDS = List.of(
            "check RULES",
            "run COMMANDS --rules RULES --out FIGHT",
            "state FIGHT",
            "events FIGHT",
            "explain FIGHT --seq 48",
            "verify FIGHT",
            "report FIGHT");

    private ClassArchiveRun() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("ledger-class-archive");
        try {
            Map<String, String> files = Map.of(
                    "RULES", ExampleFiles.unpack("arena/rules.yaml", folder).toString(),
                    "COMMANDS",
                            ExampleFiles.unpack("arena/cheating.jsonl", folder).toString(),
                    "FIGHT", folder.resolve("cheating.fight").toString());
            Session session = new Session(new Terminal(OutputStream.nullOutputStream(), System.err, false), Map.of());
            for (String command : COMMANDS) {
                String[] words = Arrays.stream(command.split(" "))
                        .map(word -> files.getOrDefault(word, word))
                        .toArray(String[]::new);
                if (Ledger.run(session, words) >= Failure.BAD_INPUT) {
                    throw new IllegalStateException("The run for the class archive failed at: " + command);
                }
            }
        } finally {
            Utils.delete(folder.toFile());
        }
    }
}
