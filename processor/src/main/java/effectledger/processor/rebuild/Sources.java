package effectledger.processor.rebuild;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.reading.LedgerArchive;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.ArchivedMatch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a rebuild has to go on.
 *
 * @param trimmed whether the events have lost their beginning
 */
record Sources(Kind kind, @Nullable LedgerArchive archive, boolean trimmed) {
    enum Kind {
        /** Kafka, and the ledger's own archive if it has one. */
        OWN,
        /** Kafka has no events. The archive is that of a ledger which is lost. */
        ARCHIVE_ALONE,
        /** Kafka has a copy of the events of the ledger that wrote the archive, on the operator's word. */
        COPY
    }

    /** @throws BadSetup if they would give less than the whole ledger, or mix two */
    static Sources of(Settings settings, Cluster cluster, @Nullable LedgerArchive archive, boolean takeOver) {
        String events = settings.topics().events();
        boolean trimmed = cluster.isTrimmed(events);
        String owner = archive == null ? null : archive.ledger().orElse(null);
        Optional<String> own =
                cluster.describe(events).map(topic -> topic.topicId().toString());
        if (owner == null && trimmed) {
            throw new BadSetup(("The topic %s has been trimmed, so a rebuild needs the ledger's archive, and %s. Set"
                            + " archive.url (LEDGER_ARCHIVE_URL) as the ledger had it. Nothing was changed.")
                    .formatted(events, archive == null ? "none is set" : "the one that is set is empty"));
        }
        boolean sameTopic = owner != null && own.equals(Optional.of(owner));
        // A copy of a broker's disk keeps the topic's id.
        boolean wentBack =
                archive != null && sameTopic && Cluster.total(cluster.ends(events)) < archive.eventsReached();
        if (owner == null || (sameTopic && !wentBack)) {
            for (String source : List.of(events, settings.topics().rules())) {
                if (cluster.describe(source).isEmpty()) {
                    throw new BadSetup("There is no topic " + source + " to rebuild from"
                            + (archive != null && owner == null
                                    ? ", and the archive is empty. Check topic.prefix and archive.url."
                                    : ". Check topic.prefix."));
                }
            }
            return new Sources(Kind.OWN, archive, trimmed);
        }
        if (!cluster.holdsRecords(events)) {
            return new Sources(Kind.ARCHIVE_ALONE, archive, trimmed);
        }
        if (!takeOver && wentBack) {
            throw new BadSetup(
                    "The archive has later events than Kafka does. If Kafka or the data folder was restored from"
                            + " a backup, add --take-over. Nothing was changed.");
        }
        if (!takeOver) {
            throw new BadSetup(("The archive was written by another ledger than the one in %s, which has events of its"
                            + " own. Check archive.url. If the two are one ledger, as after restoring Kafka from a"
                            + " backup, add --take-over. Nothing was changed.")
                    .formatted(events));
        }
        return new Sources(Kind.COPY, archive, trimmed);
    }

    /** Whether the archive is another ledger's until this rebuild ends. */
    boolean takesOver() {
        return kind != Kind.OWN;
    }

    /** How many matches had a result, and have been deleted. */
    long deletedResults() {
        try (var matches = archived()) {
            return matches.filter(match -> match.getEnded() && match.getFiles().isEmpty())
                    .count();
        }
    }

    private Stream<ArchivedMatch> archived() {
        return archive == null ? Stream.empty() : archive.matches();
    }

    Stream<ArchivedMatch> archived(Partitions partitions, int partition) {
        return archived().filter(match -> partitions.of(match.getMatch()) == partition);
    }
}
