package effectledger.projections.kafka;

import java.util.Map;

/** How far a consumer group has come in a topic. Ask it again and again, from one thread. */
public final class GroupPosition {
    private final Cluster cluster;
    private final String group;
    private final String topic;
    private Map<Integer, Long> committedBefore = Map.of();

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
        try (var records = cluster.read(topic, partition, from, end)) {
            return records.findAny().isEmpty();
        }
    }
}
