package effectledger.cli.stack;

import effectledger.archive.Archive;
import effectledger.archive.archiving.ArchiveRun;
import effectledger.archive.archiving.Archiver;
import effectledger.archive.archiving.FollowedArchive;
import effectledger.archive.erasure.Erasures;
import effectledger.archive.erasure.LocalErasure;
import effectledger.archive.expiry.Expiry;
import effectledger.archive.expiry.Upkeep;
import effectledger.archive.restoring.ArchiveOwner;
import effectledger.archive.trimming.Trimmer;
import effectledger.engine.Plugins;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.KafkaRetention;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.History;
import effectledger.projections.totals.TotalsService;
import effectledger.server.backend.ArchiveBackend;
import effectledger.server.kafka.WaitingMatches;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;

/** An instance's archive, and what works on it in the background. Nothing here waits for the store. */
final class ArchiveServices {
    private final RunningParts parts;
    private final Settings settings;
    private final Cluster cluster;
    private final ArchiveSettings archiving;
    private final Archive archive;
    private final FollowedArchive followed;
    private @Nullable Archiver archiver;
    private @Nullable Upkeep upkeep;
    private @Nullable ArchivingState known;
    private @Nullable LocalErasure erasure;
    private @Nullable Trimmer trimmer;

    ArchiveServices(RunningParts parts, Settings settings, ArchiveSettings archiving, Cluster cluster) {
        this.parts = parts;
        this.settings = settings;
        this.cluster = cluster;
        this.archiving = archiving;
        archive = parts.add(Archive.open(archiving, settings.stateFolder().resolve(settings.historyId() + "-drafts")));
        followed = new FollowedArchive(archive, ArchiveOwner.claim(archive.manifest(), settings, cluster));
    }

    Archive archive() {
        return archive;
    }

    FollowedArchive forHistory() {
        return followed;
    }

    /** For an instance that has the role history: each looks after its own matches. */
    void startBeside(
            History history, TotalsService totals, WaitingMatches waiting, RulesTopic rules, MeterRegistry meters) {
        archiver = parts.add(new Archiver(history, archive, followed, rules, archiving, meters).start());
        upkeep = parts.add(new Upkeep(archive, followed, history, archiving, meters).start());
        FunctionCounter.builder("ledger.archive.fetched.bytes", archive, Archive::fetchedBytes)
                .description("What has been fetched from the store to read archived matches")
                .register(meters);
        known = history.archiving();
        erasure = new LocalErasure(
                history, totals, archive, archiver, rules, Plugins.discover(), settings.topics(), cluster);
        trimmer = KafkaRetention.of(settings)
                .map(retention -> parts.add(Trimmer.start(
                        settings, retention, history.archiving(), archive.objects(), waiting::ids, meters)))
                .orElse(null);
    }

    ArchiveBackend backend() {
        return new ArchiveBackend(archive, this::doWhatIsDue, new Erasures(settings, cluster, archive, erasure), known);
    }

    private ArchiveRun doWhatIsDue() {
        if (archiver == null || upkeep == null || known == null) {
            throw new Unavailable("This instance does not have the role history.");
        }
        ArchiveRun archived = archiver.runNow();
        Expiry.Round expiry = upkeep.expireNow();
        if (trimmer != null) {
            trimmer.trimNow();
        }
        return archived.and(ArchiveRun.ofExpiry(
                        expiry.deleted(),
                        expiry.held(),
                        archive.manifest().head().number()))
                .and(ArchiveRun.ofStock(known));
    }
}
