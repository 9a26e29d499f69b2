package effectledger.cli.command.operate;

import effectledger.cli.stack.Ports;
import effectledger.cli.stack.Stack;
import effectledger.cli.terminal.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = {
            "Run the whole stack, Kafka included, in this process.",
            "It listens on loopback, and prints a line that starts with \"ready\". Ctrl-C stops it cleanly."
        },
        footer = {"  ledger up", "  ledger up --data /var/tmp/ledger --port 8081 --kafka-port 9093"})
public final class UpCommand extends StackCommand {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds all data, and the log. Default: ${DEFAULT-VALUE}.")
    Path data = Path.of(DEFAULT_DATA);

    @Option(names = "--port", paramLabel = "N", description = "For HTTP; 0 for any. Default: ${DEFAULT-VALUE}.")
    int port = Ports.USUAL_HTTP;

    @Option(names = "--kafka-port", paramLabel = "N", description = "For Kafka; 0 for any. Default: ${DEFAULT-VALUE}.")
    int kafkaPort = Ports.USUAL_KAFKA;

    @Option(
            names = "--origin",
            paramLabel = "URL",
            split = ",",
            description = "Lets the pages of this site read, such as a HUD. Default: $LEDGER_HTTP_ORIGINS.")
    List<String> origins = new ArrayList<>();

    public UpCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws InterruptedException {
        return runUntilStopped(() -> Stack.up(
                data,
                port("--port", port),
                port("--kafka-port", kafkaPort),
                origins(),
                session.environment(),
                terminal::note));
    }

    private List<String> origins() {
        return !origins.isEmpty()
                ? origins
                : Stream.of(session.environment()
                                .getOrDefault("LEDGER_HTTP_ORIGINS", "")
                                .split(","))
                        .filter(origin -> !origin.isBlank())
                        .toList();
    }
}
