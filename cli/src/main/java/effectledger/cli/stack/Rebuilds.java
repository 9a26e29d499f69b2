package effectledger.cli.stack;

import effectledger.archive.Archive;
import effectledger.archive.objects.DamagedArchive;
import effectledger.archive.restoring.ArchiveForRebuild;
import effectledger.cli.terminal.Failure;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.reading.LedgerArchive;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.settings.Settings;
import effectledger.processor.rebuild.Rebuild;
import effectledger.replay.DamagedFight;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.jspecify.annotations.Nullable;

/** Rebuilds state and projections from the events, the rules and any archive, with the services stopped. */
public final class Rebuilds {
    private final Map<String, String> environment;
    private final boolean takeOver;
    private final boolean skipDamaged;

    /** The flags are those of {@link Rebuild.Options}. */
    public Rebuilds(Map<String, String> environment, boolean takeOver, boolean skipDamaged) {
        this.environment = environment;
        this.takeOver = takeOver;
        this.skipDamaged = skipDamaged;
    }

    /** The folder may be new, if there is an archive to fill it from. {@code console} hears what a long rebuild waits for. */
    public Rebuild.Result underData(Path data, Consumer<String> console) {
        return RunningParts.starting(console, parts -> {
            if (!Files.isDirectory(data.resolve("kafka"))) {
                requireArchiveFor(data);
            }
            Settings settings =
                    DataFolder.lock(data, environment, parts).start(0, parts).settings();
            evictTheDead(parts.add(new Cluster(settings)), settings);
            return rebuild(settings, parts);
        });
    }

    public Rebuild.Result configured(@Nullable Path config) {
        Logs.toStandardError();
        return RunningParts.starting(
                parts -> rebuild(Configuration.read(config, environment).settings(null), parts));
    }

    /** Before the folder is made, so that a slip in either path leaves nothing behind. */
    private void requireArchiveFor(Path data) {
        // Reading the archive starts the logger, which keeps the levels that it starts with.
        Logs.toStandardError();
        ArchiveSettings settings = ArchiveSettings.of(SettingSources.read(null, environment))
                .orElseThrow(() -> Failure.badInput(data + " holds no ledger. Give the folder that `ledger up` ran on,"
                        + " with --data, or set LEDGER_ARCHIVE_URL to rebuild from an archive."));
        try (Archive archive = Archive.reading(settings)) {
            if (archive.manifest().head().number() == 0) {
                throw Failure.badInput(
                        data + " holds no ledger, and the archive is empty. Check --data and LEDGER_ARCHIVE_URL.");
            }
        }
    }

    private Rebuild.Result rebuild(Settings settings, RunningParts parts) {
        parts.awaiting("the archive to give its manifest");
        try {
            LedgerArchive archive = settings.archive()
                    .map(archiving -> new ArchiveForRebuild(parts.add(Archive.forManifest(archiving))))
                    .orElse(null);
            Rebuild.Result result =
                    Rebuild.run(settings, new Rebuild.Options(archive, takeOver, skipDamaged), parts::awaiting);
            parts.close();
            return result;
        } catch (DamagedArchive | DamagedFight e) {
            throw new BadSetup("The archive is damaged. " + e.getMessage(), e);
        }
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
