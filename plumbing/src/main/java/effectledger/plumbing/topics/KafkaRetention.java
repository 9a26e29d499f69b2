package effectledger.plumbing.topics;

import effectledger.plumbing.settings.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.TopicConfig;

/**
 * What {@code retain.kafka} asks of the brokers. They compact and remove only whole segments that are no longer written
 * to, so on their own defaults a record can stay for weeks after it was replaced or trimmed.
 *
 * @param kept how long a record stays at least
 * @param tombstones how long a compacted topic keeps the key of a deleted record
 */
public record KafkaRetention(Duration kept, Duration tombstones) {
    /** The longest that a quiet partition waits for its segment to be closed again. */
    public static final Duration LONGEST_SEGMENT = Duration.ofHours(1);

    private static final Duration SHORTEST = Duration.ofSeconds(2);
    private static final Duration ASKED_WITHIN = Duration.ofSeconds(5);
    private static final Duration LONGEST_COMPACTION_LAG = Duration.ofDays(1);

    /** Empty unless {@code retain.kafka} is set. */
    public static Optional<KafkaRetention> of(Settings settings) {
        return settings.archive().flatMap(archive -> archive.retainKafka()
                .map(kept -> new KafkaRetention(kept, archive.retainTombstones())));
    }

    /** How long commands and rejects stay: long enough, whatever the setting, for a sender to ask what became of its own. */
    public Duration inputKept() {
        return kept.compareTo(ASKED_WITHIN) > 0 ? kept : ASKED_WITHIN;
    }

    /** How long a segment is written to. */
    public Duration segment() {
        return between(SHORTEST, kept.dividedBy(4), LONGEST_SEGMENT);
    }

    /** None of these lets the broker delete anything that it could not before, apart from tombstones. */
    public Map<String, String> settingsFor(TopicKind kind) {
        if (!kind.isTable()) {
            return Map.of(TopicConfig.SEGMENT_MS_CONFIG, millis(segment()));
        }
        return Map.of(
                TopicConfig.SEGMENT_MS_CONFIG,
                millis(segment()),
                TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG,
                millis(between(SHORTEST, kept, LONGEST_COMPACTION_LAG)),
                TopicConfig.DELETE_RETENTION_MS_CONFIG,
                millis(tombstones));
    }

    private static Duration between(Duration least, Duration wanted, Duration most) {
        return Duration.ofMillis(Math.max(least.toMillis(), Math.min(wanted.toMillis(), most.toMillis())));
    }

    private static String millis(Duration duration) {
        return Long.toString(duration.toMillis());
    }
}
