package effectledger.cli.stack;

import effectledger.archive.Archive;
import effectledger.archive.archiving.ArchiveRun;
import effectledger.archive.archiving.Archiver;
import effectledger.archive.archiving.FollowedArchive;
import effectledger.archive.erasure.Erasures;
import effectledger.archive.erasure.LocalErasure;
import effectledger.engine.Plugins;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.projections.history.History;
import effectledger.projections.totals.TotalsService;
import effectledger.server.backend.ArchiveBackend;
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
    private @Nullable LocalErasure erasure;

    ArchiveServices(RunningParts parts, Settings settings, ArchiveSettings archiving, Cluster cluster) {
        this.parts = parts;
        this.settings = settings;
        this.cluster = cluster;
        this.archiving = archiving;
        archive = parts.add(Archive.open(archiving, settings.stateFolder().resolve(settings.historyId() + "-drafts")));
        String ledger = new TopicSetup(settings, cluster)
                .idOf(settings.topics().events())
                .toString();
        // Nothing is archived below the latest level.
        archive.manifest().writeAs(ledger, FeatureLevel.LATEST.number());
        followed = new FollowedArchive(archive, ledger);
    }

    Archive archive() {
        return archive;
    }

    FollowedArchive forHistory() {
        return followed;
    }

    /** For an instance that has the role history: each looks after its own matches. */
    void startBeside(History history, TotalsService totals, RulesTopic rules, MeterRegistry meters) {
        archiver = parts.add(new Archiver(history, archive, followed, rules, archiving, meters).start());
        erasure = new LocalErasure(
                history, totals, archive, archiver, rules, Plugins.discover(), settings.topics(), cluster);
    }

    ArchiveBackend backend() {
        return new ArchiveBackend(archive, this::doWhatIsDue, new Erasures(settings, cluster, archive, erasure));
    }

    private ArchiveRun doWhatIsDue() {
        if (archiver == null) {
            throw new Unavailable("This instance does not have the role history.");
        }
        return archiver.runNow();
    }
}
