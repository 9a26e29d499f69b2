package effectledger.plumbing.topics;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;

/** How long a topic must keep what, as the settings that it is created with and those that it is refused without. */
public enum TopicKind {
    /** Retention follows timestamps, so the broker sets them: a producer's may be 0, or in seconds. */
    INBOX(
            Map.of("cleanup.policy", "delete", "message.timestamp.type", "LogAppendTime"),
            Map.of("retention.ms", "604800000")),
    RECENT(
            Map.of("cleanup.policy", "delete"),
            Map.of("retention.ms", "604800000", "message.timestamp.type", "CreateTime")),
    FOR_EVER(
            Map.of("cleanup.policy", "delete", "retention.ms", "-1", "retention.bytes", "-1"),
            Map.of("message.timestamp.type", "CreateTime")),
    /** The segment being written is never compacted, so small ones keep a restore short. */
    COMPACTED(
            Map.of("cleanup.policy", "compact"),
            Map.of("segment.bytes", "67108864", "delete.retention.ms", "604800000"));

    private static final int RECORD_BYTES = 1 << 20;

    @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
    private final Map<String, String> required;

    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, String> initial;

    TopicKind(Map<String, String> required, Map<String, String> initial) {
        this.required = required;
        this.initial = initial;
    }

    /** Whether it keeps each key's newest record. A rebuild writes such a topic whole, and only adds to the end of others. */
    public boolean isTable() {
        return this == COMPACTED;
    }

    /** What sets this kind apart, which no cluster's defaults can stand in for. */
    Map<String, String> essentials() {
        return required;
    }

    /** What a new topic asks for. Beyond the essentials, the cluster's own values do if they need no change. */
    Map<String, String> settingsForNew(int replicas) {
        Map<String, String> settings = required();
        settings.putAll(initial);
        settings.put("max.message.bytes", Integer.toString(2 * RECORD_BYTES));
        settings.put("min.insync.replicas", Integer.toString(leastInSync(replicas)));
        return settings;
    }

    /** Each setting that must change, as {@code name=value}. */
    List<String> changesNeeded(Config actual, int replicas, Duration tombstonesKept) {
        List<String> changes = new ArrayList<>();
        required().forEach((name, value) -> {
            ConfigEntry entry = actual.get(name);
            if (entry != null && entry.value() != null && !value.equals(entry.value())) {
                changes.add(name + "=" + value);
            }
        });
        new TreeMap<>(Map.of("max.message.bytes", RECORD_BYTES, "min.insync.replicas", leastInSync(replicas)))
                .forEach((name, least) -> {
                    ConfigEntry entry = actual.get(name);
                    if (entry != null && entry.value() != null && Long.parseLong(entry.value()) < least) {
                        changes.add(name + "=" + least);
                    }
                });
        ConfigEntry tombstones = actual.get("delete.retention.ms");
        if (this == COMPACTED
                && tombstones != null
                && tombstones.value() != null
                && Long.parseLong(tombstones.value()) < tombstonesKept.toMillis()) {
            changes.add("delete.retention.ms=" + tombstonesKept.toMillis());
        }
        return changes;
    }

    private Map<String, String> required() {
        Map<String, String> settings = new TreeMap<>(required);
        settings.put("unclean.leader.election.enable", "false");
        return settings;
    }

    private static int leastInSync(int replicas) {
        return replicas >= 3 ? 2 : 1;
    }
}
