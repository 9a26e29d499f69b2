package effectledger.benchmarks;

import effectledger.cli.stack.Stack;
import effectledger.embedded.EmbeddedKafka;
import effectledger.embedded.EmbeddedRegistry;
import effectledger.embedded.Loopback;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A broker in a process of its own, with the flags of this one, and a registry in this one. */
public final class Kafka implements AutoCloseable {
    private final Path folder;
    private final int port = Loopback.freePort();
    private final Process broker;
    private final EmbeddedRegistry registry;
    private final Map<String, String> overrides;

    Kafka(Path folder, Map<String, String> overrides) throws IOException {
        this.folder = folder;
        this.overrides = overrides;
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.startsWith("-agent"))
                .forEach(command::add);
        command.addAll(List.of(
                "-cp",
                ManagementFactory.getRuntimeMXBean().getClassPath(),
                Kafka.class.getName(),
                folder.resolve("kafka").toString(),
                String.valueOf(port)));
        broker = new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
        registry = EmbeddedRegistry.open(folder.resolve("registry"));
        if (broker.getInputStream().read() < 0) {
            throw new IOException("The broker did not start.");
        }
    }

    /** The broker's process. It says when it is ready, and ends with its standard input. */
    public static void main(String[] arguments) throws IOException {
        EmbeddedKafka.start(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        System.out.println("ready");
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    /** The shipped settings, for a ledger of its own under that name. */
    Map<String, String> settings(String name) {
        Map<String, String> settings = new HashMap<>(Map.of(
                "kafka.bootstrap.servers",
                "127.0.0.1:" + port,
                "serde.schema.registry.url",
                registry.inProcessUrl(),
                "topic.prefix",
                name + ".",
                "state.dir",
                folder.resolve(name).toString()));
        settings.putAll(overrides);
        return settings;
    }

    /** An instance of that ledger that files its events and answers questions, and decides nothing. */
    Stack serveHistory(String name) throws IOException {
        Map<String, String> settings = settings(name);
        settings.putAll(Map.of("roles", "history,http", "http.port", "0"));
        Path config = Files.write(
                folder.resolve(name + ".properties"),
                settings.entrySet().stream().map(Object::toString).toList());
        return Stack.serve(config, Map.of());
    }

    @Override
    public void close() {
        broker.destroyForcibly().onExit().join();
        registry.close();
    }
}
