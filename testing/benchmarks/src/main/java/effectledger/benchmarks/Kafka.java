package effectledger.benchmarks;

import effectledger.cli.stack.Stack;
import effectledger.embedded.EmbeddedKafka;
import effectledger.embedded.EmbeddedRegistry;
import effectledger.embedded.Loopback;
import effectledger.formats.json.Json;
import effectledger.schemas.kafka.Topics;
import effectledger.teststack.RegistryListener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** A broker in a process of its own, with the flags of this one, and a registry in this one. */
public final class Kafka implements AutoCloseable {
    private final Path folder;
    private final int port = Loopback.freePort();
    private final Process broker;
    private final EmbeddedRegistry registry;
    private final RegistryListener listener;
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
        listener = RegistryListener.start(registry, 0);
        if (broker.inputReader().readLine() == null) {
            throw new IOException("The broker did not start.");
        }
    }

    /** The broker's process. It says when it is ready, answers each line with its traffic, and ends with its input. */
    public static void main(String[] arguments) throws IOException, JMException {
        EmbeddedKafka.start(Path.of(arguments[0]), Integer.parseInt(arguments[1]));
        System.out.println("ready");
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        ObjectName meters = new ObjectName("kafka.server:type=BrokerTopicMetrics,name=BytesInPerSec,topic=*");
        while (System.in.read() >= 0) {
            Map<String, Object> bytes = new HashMap<>();
            for (ObjectName meter : beans.queryNames(meters, null)) {
                bytes.put(meter.getKeyProperty("topic"), beans.getAttribute(meter, "Count"));
            }
            System.out.println(Json.MAPPER.writeValueAsString(bytes));
        }
        Runtime.getRuntime().halt(0);
    }

    /** All that has been written to a ledger's topics, by the broker's own count, which compaction does not lower. */
    Traffic traffic(Topics topics) {
        try {
            broker.getOutputStream().write('\n');
            broker.getOutputStream().flush();
            Map<String, Long> bytes = new HashMap<>();
            for (var topic :
                    Json.MAPPER.readTree(broker.inputReader().readLine()).properties()) {
                if (topic.getKey().startsWith(topics.prefix())) {
                    bytes.put(
                            topic.getKey().substring(topics.prefix().length()),
                            topic.getValue().asLong());
                }
            }
            return new Traffic(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
    Stack serveHistory(String name, Map<String, String> more) throws IOException {
        Map<String, String> settings = new HashMap<>(more);
        settings.put("roles", "history,http");
        return serve(name, settings);
    }

    /** An instance of that ledger in this process. */
    Stack serve(String name, Map<String, String> more) throws IOException {
        return Stack.serve(config(name, more), Map.of());
    }

    /** An instance in a process of its own, through the launcher, with no local stores. */
    ProcessBuilder launch(String name, Map<String, String> more) throws IOException {
        Map<String, String> settings = new HashMap<>(more);
        settings.put("serde.schema.registry.url", listener.url());
        settings.put("state.dir", Files.createTempDirectory(folder, name).toString());
        return Launching.ledger("serve", "--config", config(name, settings));
    }

    private Path config(String name, Map<String, String> more) throws IOException {
        Map<String, String> settings = settings(name);
        settings.put("http.port", "0");
        settings.putAll(more);
        return Files.write(
                folder.resolve(name + ".properties"),
                settings.entrySet().stream().map(Object::toString).toList());
    }

    @Override
    public void close() {
        broker.destroyForcibly().onExit().join();
        listener.close();
        registry.close();
    }
}
