package effectledger.plumbing.topics;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.common.config.TopicConfig;

/**
 * Says how long each topic keeps what the ledger is done with. It goes by the settings that the topics really have,
 * since a cluster may have refused the ledger's. The brokers' own rounds, which take minutes, come on top.
 */
public final class Expiries {
    /** A segment is written to for one period, and a quiet partition's is closed within three more. */
    private static final int PERIODS_TO_CLOSE = 4;
    /** Kafka's way to say "never" is the largest number. */
    private static final Duration NEVER = Duration.ofDays(36_500);

    private final Settings settings;
    private final List<LedgerTopic> topics;
    private final Cluster cluster;

    public Expiries(Settings settings, List<? extends DerivedTopic> derived, Cluster cluster) {
        this.settings = settings;
        this.topics = LedgerTopic.all(settings, derived);
        this.cluster = cluster;
    }

    /** One for each topic that exists, apart from {@code rules}. */
    public List<Expiry> all() {
        return topics.stream()
                .filter(topic -> cluster.describe(topic.name()).isPresent())
                .map(topic -> of(topic, cluster.config(topic.name())))
                .toList();
    }

    private Expiry of(LedgerTopic topic, Config config) {
        String name = topic.name();
        KafkaRetention retention = KafkaRetention.of(settings).orElse(null);
        Duration segment = time(config, TopicConfig.SEGMENT_MS_CONFIG).orElse(null);
        if (segment == null) {
            return new Expiry(name, Optional.empty(), "the cluster does not show its segment.ms");
        }
        if (retention == null) {
            return time(config, TopicConfig.RETENTION_MS_CONFIG)
                    .filter(kept -> !topic.kind().isTable())
                    .map(kept -> new Expiry(name, Optional.of(kept.plus(segment)), "its retention.ms and segment.ms"))
                    .orElse(new Expiry(name, Optional.empty(), "retain.kafka is not set"));
        }
        Duration period = longer(segment, retention.segment());
        if (topic.kind().isTable()) {
            return ofTable(name, config, period);
        }
        Duration within = retention.inputKept().plus(period.multipliedBy(PERIODS_TO_CLOSE));
        return new Expiry(name, Optional.of(within), "retain.kafka" + condition(topic));
    }

    private String condition(LedgerTopic topic) {
        if (topic.kind() == TopicKind.INBOX
                || topic.name().equals(settings.topics().rejects())) {
            return ", once no earlier command waits behind a gap";
        }
        return topic.kind() == TopicKind.RECENT || topic.name().equals(TopicSetup.byPlayer(settings))
                ? ""
                : ", once all that came before is archived";
    }

    /** One compaction takes a deleted record's value, and a second, after the tombstone's time, takes its key. */
    private Expiry ofTable(String name, Config config, Duration period) {
        Duration lag = time(config, TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG).orElse(null);
        Duration tombstones =
                time(config, TopicConfig.DELETE_RETENTION_MS_CONFIG).orElse(null);
        if (lag == null || tombstones == null) {
            return new Expiry(name, Optional.empty(), "its max.compaction.lag.ms or delete.retention.ms has no limit");
        }
        Duration tombstoneDue = period.multipliedBy(PERIODS_TO_CLOSE).plus(lag).plus(tombstones);
        Duration nextClose = longer(period.multipliedBy(2), shorter(tombstoneDue, KafkaRetention.LONGEST_SEGMENT));
        Duration within = tombstoneDue.plus(nextClose).plus(lag);
        return name.equals(settings.topics().attributes())
                ? new Expiry(
                        name,
                        Optional.of(within.plus(settings.tombstoneAfter())),
                        "tombstone.after, retain.kafka and retain.tombstones")
                : new Expiry(name, Optional.of(within), "retain.kafka and retain.tombstones");
    }

    private static Optional<Duration> time(Config config, String name) {
        return Optional.ofNullable(config.get(name))
                .map(entry -> entry.value())
                .map(millis -> Duration.ofMillis(Long.parseLong(millis)))
                .filter(time -> !time.isNegative() && time.compareTo(NEVER) < 0);
    }

    private static Duration longer(Duration one, Duration other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    private static Duration shorter(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
