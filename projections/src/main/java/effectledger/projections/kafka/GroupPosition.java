package effectledger.projections.kafka;

import java.util.HashMap;
import java.util.Map;

/** How far a consumer group has come in a topic. Ask it again and again, from one thread. */
public final class GroupPosition {
    private final Cluster cluster;
    private final String group;
    private final String topic;
    private Map<Integer, Long> committedBefore = Map.of();

    /** By partition, a position that is known to have a record ahead of it. Looking again would take a new consumer. */
    private final Map<Integer, Long> stalledAt = new HashMap<>();

    public GroupPosition(Cluster cluster, String group, String topic) {
        this.cluster = cluster;
        this.group = group;
        this.topic = topic;
    }

    /** Whether the group has committed past every committed record before these offsets, by partition. */
    public boolean hasPassed(Map<Integer, Long> ends) {
        Map<Integer, Long> committed = cluster.committed(group, topic);
        Map<Integer, Long> before = committedBefore;
        committedBefore = committed;
        return ends.entrySet().stream().allMatch(end -> {
            long position = committed.getOrDefault(end.getKey(), 0L);
            boolean standing = position == before.getOrDefault(end.getKey(), 0L);
            return position >= end.getValue() || (standing && onlyMarkers(end.getKey(), position, end.getValue()));
        });
    }

    /** A group can stand still short of the end for ever, with only markers and aborted records ahead of it. */
    private boolean onlyMarkers(int partition, long from, long end) {
        if (stalledAt.getOrDefault(partition, -1L) == from) {
            return false;
        }
        try (var records = cluster.read(topic, partition, from, end)) {
            boolean none = records.findAny().isEmpty();
            stalledAt.put(partition, none ? -1 : from);
            return none;
        }
    }
}
