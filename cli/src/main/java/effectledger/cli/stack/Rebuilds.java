package effectledger.cli.stack;

import effectledger.cli.terminal.Failure;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.settings.Settings;
import effectledger.processor.rebuild.Rebuild;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.jspecify.annotations.Nullable;

/** Rebuilds state and projections from the events and the rules, with the services stopped. Each returns a summary. */
public final class Rebuilds {
    private Rebuilds() {}

    public static String underData(Path data) {
        return underData(data, Map.of(), notice -> {});
    }

    /** {@code console} hears what a long rebuild waits for. */
    public static String underData(Path data, Map<String, String> environment, Consumer<String> console) {
        if (!Files.isDirectory(data.resolve("kafka"))) {
            throw Failure.badInput(data + " holds no ledger. Give the folder that `ledger up` ran on, with --data.");
        }
        return RunningParts.starting(console, parts -> {
            Settings settings =
                    DataFolder.lock(data, environment, parts).start(0, parts).settings();
            evictTheDead(parts.add(new Cluster(settings)), settings);
            return rebuild(settings, parts);
        });
    }

    public static String configured(@Nullable Path config, Map<String, String> environment) {
        Logs.toStandardError();
        return RunningParts.starting(
                parts -> rebuild(Configuration.read(config, environment).settings(null), parts));
    }

    private static String rebuild(Settings settings, RunningParts parts) {
        String summary = Rebuild.run(settings, parts::awaiting).summary();
        parts.close();
        return summary;
    }

    /** The folder's lock shows that nothing runs, but Kafka still counts a process that was killed as a member. */
    private static void evictTheDead(Cluster cluster, Settings settings) {
        for (String group : settings.applicationIds()) {
            if (!cluster.members(group).isEmpty()) {
                Cluster.await(cluster.admin()
                        .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions())
                        .all());
            }
        }
    }
}
