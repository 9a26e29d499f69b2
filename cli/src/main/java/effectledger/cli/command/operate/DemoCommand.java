package effectledger.cli.command.operate;

import effectledger.cli.stack.Ports;
import effectledger.cli.stack.Stack;
import effectledger.cli.terminal.Failure;
import effectledger.cli.terminal.Session;
import effectledger.replay.answers.AnswerJson;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Start the stack, play the example fights through Kafka, and show what happened.",
        footer = {"  ledger demo", "  ledger demo --exit"})
public final class DemoCommand extends StackCommand {
    @Option(names = "--exit", description = "Stop afterwards, instead of serving the viewer until Ctrl-C.")
    boolean exit;

    @Option(names = "--data", paramLabel = "DIR", description = "Keep the data here. Default: it goes with the demo.")
    @Nullable
    Path data;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "For HTTP. Default: " + Ports.USUAL_HTTP + ", or any if taken.")
    @Nullable
    Integer port;

    @Option(
            names = "--kafka-port",
            paramLabel = "N",
            description = "For Kafka. Default: " + Ports.USUAL_KAFKA + ", or any if taken.")
    @Nullable
    Integer kafkaPort;

    public DemoCommand(Session session) {
        super(session);
    }

    @Override
    public int run() throws IOException, InterruptedException {
        int http = port == null ? ifFree(Ports.USUAL_HTTP) : port("--port", port);
        int kafka = kafkaPort == null ? ifFree(Ports.USUAL_KAFKA) : port("--kafka-port", kafkaPort);
        Path scratch = Files.createTempDirectory("ledger-demo-");
        Path folder = Objects.requireNonNullElse(data, scratch.resolve("data"));
        terminal.note("Starting Kafka, the schema registry and the ledger.");
        try (Stack stack = start(() -> Stack.up(folder, http, kafka, List.of(), Map.of(), terminal::note))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(stack, scratch)));
            Path rules = new Demo(terminal, stack.url(), json).play(scratch);
            tellWhereToGoOn(stack, rules);
            if (!exit) {
                stack.await();
            }
        }
        return Failure.NONE;
    }

    private void tellWhereToGoOn(Stack stack, Path rules) {
        if (json) {
            terminal.line(AnswerJson.text(Map.of("viewer", stack.url() + "/")));
        } else if (exit) {
            terminal.line("With no server, from the folder that holds examples/, try:");
            terminal.line("  ledger run examples/shootout/shootout.jsonl --out shootout.fight");
            terminal.line("  ledger report shootout.fight");
            terminal.line("  ledger audit shootout.fight --rules examples/shootout/rules.yaml");
            terminal.blank();
            terminal.line("The viewer was at " + stack.url() + "/. Leave out --exit to keep it there.");
        } else {
            String url = stack.url().getPort() == Ports.USUAL_HTTP ? "" : " --url " + stack.url();
            terminal.line("In another terminal, try:");
            terminal.line("  ledger report shootout" + url);
            terminal.line("  ledger audit shootout --rules \"" + rules + "\"" + url);
            terminal.line("  ledger findings --suspect p-2002" + url);
            terminal.line("  ledger explain duel --actor ranger --attribute Speed --at 5.5" + url);
            terminal.line("  ledger verify cheating" + url);
            terminal.line("  ledger what-if duel --without 10" + url);
            terminal.blank();
            terminal.line(stack.readyLine());
            terminal.line("The viewer is at " + stack.url() + "/ until you press Ctrl-C.");
        }
        terminal.flush();
    }

    private static void discard(Stack stack, Path scratch) {
        stack.close();
        FileUtils.deleteQuietly(scratch.toFile());
    }

    private static int ifFree(int port) {
        try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        } catch (IOException taken) {
            return 0;
        }
    }
}
