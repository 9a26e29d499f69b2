package effectledger.archive.trimming;

import effectledger.archive.objects.ObjectStore;
import effectledger.plumbing.background.Background;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.topics.KafkaRetention;
import effectledger.plumbing.topics.LedgerTopic;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.projections.history.ArchivingState;
import effectledger.schemas.kafka.Topics;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Deletes the old end of each topic, on the partitions whose history this instance holds, on a thread of its own. It keeps
 * no state: each round starts from what Kafka and history say, so a crash or a second trimmer can do no harm.
 */
public final class Trimmer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Trimmer.class);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** The first round sets the topics' times, which an erasure reports. So it comes as soon as it can. */
    private static final long FIRST_PAUSE_MILLIS = 1_000;

    private final Retries retries = new Retries();
    private final Cluster cluster;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final ArchivingState archived;
    private final KafkaRetention retention;
    private final List<LedgerTopic> topics;
    private final QuietSegments segments;
    /** Each topic, with the time before which its records are old enough to go. */
    private final Map<TopicFront, LongSupplier> fronts = new LinkedHashMap<>();
    /** By step, what it last failed with, so that a lasting fault is logged once. */
    private final Map<String, String> failures = new HashMap<>();

    private boolean hasBegun;
    private boolean topicsAreSet;

    private Trimmer(
            Settings settings,
            KafkaRetention retention,
            ArchivingState archived,
            ObjectStore objects,
            Supplier<Optional<Set<String>>> waitingMatches,
            MeterRegistry meters) {
        this.retention = retention;
        this.archived = archived;
        cluster = new Cluster(settings);
        consumer = cluster.consumer();
        topics = LedgerTopic.all(settings, Projections.ALL);
        segments = new QuietSegments(
                cluster,
                topics.stream().map(LedgerTopic::name).toList(),
                settings.historyId() + "-segments-",
                retention);

        SpareRecords spare = new SpareRecords(settings, cluster, archived, new ArchivedCopies(objects), waitingMatches);
        Topics names = settings.topics();
        LongSupplier old = () -> ago(retention.kept());
        LongSupplier oldInput = () -> ago(retention.inputKept());
        add(names.events(), old, spare::events, meters);
        add(names.findings(), old, spare::findings, meters);
        add(names.results(), old, spare::results, meters);
        add(names.signals(), old, () -> TopicFront.Spare.ALL, meters);
        add(TopicSetup.byPlayer(settings), () -> ago(Duration.ZERO), spare::byPlayer, meters);
        add(names.commands(), oldInput, spare::commands, meters);
        add(names.rejects(), oldInput, spare::rejects, meters);
    }

    /** Starts it. {@code waitingMatches} are those in which commands wait behind a gap, and empty while that is not known. */
    public static Trimmer start(
            Settings settings,
            KafkaRetention retention,
            ArchivingState archived,
            ObjectStore objects,
            Supplier<Optional<Set<String>>> waitingMatches,
            MeterRegistry meters) {
        Trimmer trimmer = new Trimmer(settings, retention, archived, objects, waitingMatches, meters);
        Background.start("ledger-trimming", trimmer::run);
        return trimmer;
    }

    private void add(String topic, LongSupplier dueBefore, Supplier<TopicFront.Spare> spare, MeterRegistry meters) {
        fronts.put(new TopicFront(topic, spare, cluster, consumer, meters), dueBefore);
    }

    private void run() {
        try {
            for (boolean more = false; retries.pause(more ? 0 : pauseMillis()); ) {
                more = round();
            }
        } finally {
            synchronized (this) {
                consumer.close();
            }
        }
    }

    private long pauseMillis() {
        return Math.min(retention.segment().toMillis() / 2, hasBegun ? LONGEST_PAUSE.toMillis() : FIRST_PAUSE_MILLIS);
    }

    /** Trims what is due without waiting for the next round, and throws whatever keeps it from that. */
    public synchronized void trimNow() {
        Set<Integer> partitions = archived.heldPartitions();
        fronts.forEach((front, dueBefore) -> {
            long before = dueBefore.getAsLong();
            do {
                front.trim(partitions, before);
            } while (front.hasMore());
        });
    }

    /** Says whether a backlog is left that could go at once. */
    private synchronized boolean round() {
        // There are none below feature level 2, nor before history has read the manifest.
        Set<Integer> partitions = archived.heldPartitions();
        if (partitions.isEmpty()) {
            fronts.keySet().forEach(TopicFront::forgetFigures);
            return false;
        }
        hasBegun = true;
        topicsAreSet = topicsAreSet
                || attempt(
                        "set the topics' segments",
                        () -> topics.forEach(new SegmentSettings(cluster, retention)::applyTo));
        fronts.forEach((front, dueBefore) -> {
            if (!attempt("trim " + front.topic(), () -> front.trim(partitions, dueBefore.getAsLong()))) {
                front.forgetFigures();
            }
        });
        attempt("close quiet segments", () -> segments.closeWhatIsDue(partitions));
        return fronts.keySet().stream().anyMatch(TopicFront::hasMore);
    }

    /** A step that fails, for want of an ACL say, keeps no other from being taken. */
    private boolean attempt(String step, Runnable work) {
        if (!retries.pause(0)) {
            return false;
        }
        try {
            work.run();
            failures.remove(step);
            return true;
        } catch (RuntimeException e) {
            String why = String.valueOf(e.getMessage());
            if (!why.equals(failures.put(step, why)) && retries.pause(0)) {
                LOG.atLevel(e instanceof Unavailable ? Level.INFO : Level.WARN).log("Cannot {} for now: {}", step, why);
            }
            return false;
        }
    }

    private static long ago(Duration age) {
        return System.currentTimeMillis() - age.toMillis();
    }

    @Override
    public void close() {
        retries.stop();
        consumer.wakeup();
        cluster.close();
    }
}
