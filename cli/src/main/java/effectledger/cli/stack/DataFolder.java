package effectledger.cli.stack;

import effectledger.cli.terminal.Failure;
import effectledger.embedded.EmbeddedKafka;
import effectledger.embedded.EmbeddedRegistry;
import effectledger.embedded.FolderLock;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The folder that holds the whole of a one-process ledger, in this process's sole use. */
record DataFolder(Path path, Path log, Map<String, String> given) {
    /** The broker and the registry, running, and the settings that reach them. */
    record Running(EmbeddedKafka kafka, EmbeddedRegistry registry, Settings settings) {}

    /** Of the environment, only {@link #isTheUsers some settings} count. The rest are the folder's own. */
    static DataFolder lock(Path data, Map<String, String> environment, RunningParts parts) {
        parts.suspect(() -> FreeSpace.lackOf(data));
        parts.add(FolderLock.acquire(data));
        Path log = Logs.toFileUnder(data);
        Map<String, String> given = SettingSources.read(null, environment);
        given.keySet().removeIf(key -> !isTheUsers(key));
        // A bad one is refused before Kafka takes its seconds to start.
        ArchiveSettings.of(given);
        return new DataFolder(data, log, given);
    }

    private static boolean isTheUsers(String key) {
        return ArchiveSettings.KEYS.contains(key)
                || key.equals(Settings.TOMBSTONE_AFTER)
                || key.equals(Settings.SKIP_SCHEMA_IDS);
    }

    Running start(int kafkaPort, RunningParts parts) {
        EmbeddedRegistry registry = parts.add(EmbeddedRegistry.open(path.resolve("registry")));
        parts.awaiting("Kafka to start and recover its logs");
        EmbeddedKafka.onFatalError(this::haltWithKafka);
        EmbeddedKafka kafka = parts.add(EmbeddedKafka.start(path.resolve("kafka"), kafkaPort));
        Settings settings = settings(kafka, registry);
        // Nobody else could: this broker runs only as long as the ledger does.
        TopicSetup.mend(settings, Projections.ALL);
        return new Running(kafka, registry, settings);
    }

    /** Nothing can be stopped cleanly without the broker, and the folder is made to survive a kill. */
    @SuppressWarnings("SystemOut")
    private void haltWithKafka() {
        System.err.println("Kafka cannot go on, so the ledger has stopped. "
                + FreeSpace.lackOf(path)
                        .orElse("Check that " + path + " can be written to, and look for the error in " + log + "."));
        Runtime.getRuntime().halt(Failure.UNREACHABLE);
    }

    private Settings settings(EmbeddedKafka kafka, EmbeddedRegistry registry) {
        Map<String, String> all = new HashMap<>(given);
        all.putAll(Map.of(
                "kafka.bootstrap.servers",
                kafka.bootstrapServers(),
                // After a kill, the next run takes this one's place in its groups without waiting for a
                // timeout.
                "kafka.group.instance.id",
                "up",
                "serde.schema.registry.url",
                registry.inProcessUrl(),
                "state.dir",
                path.resolve("state").toString()));
        return Settings.of(all);
    }
}
