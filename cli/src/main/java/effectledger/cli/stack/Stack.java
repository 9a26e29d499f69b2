package effectledger.cli.stack;

import static java.util.stream.Collectors.joining;

import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureSwitch;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.LedgerServer;
import effectledger.server.Listener;
import effectledger.server.access.Origins;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running ledger. Ctrl-C stops it cleanly. A start that fails throws a {@code Failure} of one line and leaves nothing
 * running. Start it before anything logs, since it decides where the log goes.
 */
public final class Stack implements AutoCloseable {
    /** Restoring takes as long as the stores are large. */
    private static final Duration READY_WITHIN = Duration.ofHours(1);

    /** Any further fight is indexed when it is first opened. */
    private static final int FIGHTS_WARMED = 10;

    private final RunningParts parts;
    private final URI url;
    private final String readyLine;

    private Stack(RunningParts parts, LedgerServer server, String firstWord, String details) {
        this.parts = parts;
        this.url = server.url();
        this.readyLine = firstWord + " " + url + "  " + details;
        // Added again so that it stops first: requests under way still need the rest.
        parts.add(server);
    }

    /** Everything in one process, on loopback and under one folder. Returns once it is ready. Port 0 is any free one. */
    public static Stack up(Path data, int port, int kafkaPort) {
        return up(data, port, kafkaPort, List.of(), Map.of(), notice -> {});
    }

    /**
     * As {@link #up(Path, int, int)}.
     *
     * @param origins the other sites whose pages may read
     * @param environment gives the archive's settings
     * @param console hears what it waits for, whenever that takes long
     */
    public static Stack up(
            Path data,
            int port,
            int kafkaPort,
            List<String> origins,
            Map<String, String> environment,
            Consumer<String> console) {
        return RunningParts.starting(console, parts -> {
            Listener listener = Listener.loopback(port, Origins.of("--origin", origins));
            DataFolder folder = DataFolder.lock(data, environment, parts);
            LedgerServer server = parts.add(LedgerServer.bind(listener));
            DataFolder.Running running = folder.start(kafkaPort, parts);
            Services services =
                    new Services(parts, running.settings(), EnumSet.allOf(Role.class), FeatureSwitch::turnOn);
            TopicSetup.syncInputs(running.settings());
            server.serve(services.alone(running.registry()));
            Stack stack = new Stack(
                    parts,
                    server,
                    "ready",
                    "kafka %s  registry %s/registry  log %s"
                            .formatted(running.kafka().bootstrapServers(), server.url(), folder.log()));
            services.awaitReady(READY_WITHIN);
            return stack;
        });
    }

    /** The configured roles, against an outside cluster. Returns once it listens; its stores may still be restoring. */
    public static Stack serve(@Nullable Path config, Map<String, String> environment) {
        Logs.toStandardError();
        return RunningParts.starting(parts -> {
            Configuration configuration = Configuration.read(config, environment);
            LedgerServer server = parts.add(LedgerServer.bind(configuration.listener()));
            Services services = new Services(
                    parts,
                    configuration.settings(server.advertised()),
                    configuration.roles(),
                    FeatureSwitch::turnOnIfNew);
            server.serve(services.amongPeers());
            return new Stack(
                    parts,
                    server,
                    "listening",
                    "roles " + configuration.roles().stream().map(Role::word).collect(joining(",")));
        });
    }

    /** The API and the viewer over fight files and cases, with no Kafka. The console hears of those that are damaged. */
    public static Stack view(List<Path> files, int port, Consumer<String> console) {
        Logs.toStandardError();
        return RunningParts.starting(parts -> {
            ViewedFiles viewed = ViewedFiles.open(files, parts);
            FileCatalogue catalogue = FileCatalogue.aroundDamage(viewed.fights(), viewed.unopened());
            LedgerServer server = parts.add(LedgerServer.over(catalogue, port));
            viewed.fights().stream()
                    .limit(FIGHTS_WARMED)
                    .forEach(fight -> ViewerWarmUp.take(server.url(), fight.match()));
            catalogue.unreadable().forEach(why -> console.accept("Left out: " + why));
            return new Stack(parts, server, "ready", viewed.pages(server.url()) + "(Ctrl-C stops it)");
        });
    }

    public URI url() {
        return url;
    }

    /** What to tell the user: a word, the address, then the rest. */
    public String readyLine() {
        return readyLine;
    }

    /** Returns once it has been stopped, or throws a {@code Failure} if a part has died. */
    public void await() {
        parts.await();
    }

    @Override
    public void close() {
        parts.close();
    }
}
