package effectledger.archive.restoring;

import effectledger.archive.manifest.Head;
import effectledger.archive.manifest.Manifest;
import effectledger.archive.objects.DamagedArchive;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.TimedTopic;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.plumbing.upgrade.FeatureLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a ledger from starting with an archive that is not its own, or without the one that it needs. A ledger is known by
 * the id that Kafka gave its {@code events} topic, and each part of a manifest names the ledger that wrote it.
 */
public final class ArchiveOwner {
    private static final Logger LOG = LoggerFactory.getLogger(ArchiveOwner.class);

    private ArchiveOwner() {}

    /**
     * Has the manifest written in this ledger's name. An outage stops no start: the manifest checks at each append too.
     *
     * @return that name
     * @throws BadSetup if the archive is not this ledger's
     */
    public static String claim(Manifest manifest, Settings settings, Cluster cluster) {
        String events = settings.topics().events();
        String ledger = new TopicSetup(settings, cluster).idOf(events).toString();
        // Nothing is archived below the latest level.
        manifest.writeAs(
                ledger,
                FeatureLevel.LATEST.number(),
                time -> Cluster.total(new TimedTopic(cluster, events).endsBefore(time + 1)));
        Head head;
        try {
            head = manifest.head();
        } catch (Unavailable | DamagedArchive e) {
            LOG.warn("Cannot tell yet whether the archive is this ledger's: {}", e.getMessage());
            return ledger;
        }
        if (head.number() == 0 && cluster.isTrimmed(events)) {
            throw new BadSetup(("The archive is empty, and the topic %s has been trimmed. Set archive.url"
                            + " (LEDGER_ARCHIVE_URL) to the archive that holds this ledger's older matches.")
                    .formatted(events));
        }
        if (!head.ledger().isEmpty() && !head.ledger().equals(ledger)) {
            throw new BadSetup(
                    cluster.holdsRecords(events)
                            ? "The archive belongs to another ledger. Give this one an archive.url of its own. If the"
                                    + " two are one ledger, as after restoring Kafka from a backup, run `ledger rebuild"
                                    + " --take-over`."
                            : "The archive belongs to another ledger, and this one has no events. To bring that ledger"
                                    + " back here, run `ledger rebuild` with the same settings. To begin a new one, set"
                                    + " another archive.url (LEDGER_ARCHIVE_URL).");
        }
        if (Cluster.total(cluster.ends(events)) < head.eventsReached()) {
            // The processor would lack the seals of the matches since, and decide them a second time.
            throw new BadSetup(
                    "The archive has later events than Kafka does, as after restoring Kafka or the data folder"
                            + " from a backup. Run `ledger rebuild --take-over` with the same settings.");
        }
        return ledger;
    }

    /** Throws {@link BadSetup} if an instance that has no archive would lack the ledger's older matches. */
    public static void checkNoneIsNeeded(Settings settings, Cluster cluster) {
        String events = settings.topics().events();
        if (cluster.isTrimmed(events)) {
            throw new BadSetup(("The topic %s has been trimmed, so the ledger's older matches are only in its archive."
                            + " Set archive.url (LEDGER_ARCHIVE_URL) as it was.")
                    .formatted(events));
        }
    }
}
