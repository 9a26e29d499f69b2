package effectledger.plumbing.cluster;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.utils.Utils;

/** How far a consumer group has come in a topic. Ask it again and again, from one thread. */
public final class GroupPosition {
    private static final long POLL_MILLIS = 20;

    private final Cluster cluster;
    private final String group;
    private final String topic;
    private final ToLongFunction<OffsetAndMetadata> reached;
    private Map<Integer, Long> committedBefore = Map.of();

    /** By partition, a position that is known to have a record ahead of it. Looking again would take a new consumer. */
    private final Map<Integer, Long> stalledAt = new HashMap<>();

    private final Map<Integer, Range> knownEmpty = new HashMap<>();

    public GroupPosition(Cluster cluster, String group, String topic) {
        this(cluster, group, topic, OffsetAndMetadata::offset);
    }

    /** {@code reached} says how far a commit has come, for a group that commits past what it has only put aside. */
    public GroupPosition(Cluster cluster, String group, String topic, ToLongFunction<OffsetAndMetadata> reached) {
        this.reached = reached;
        this.cluster = cluster;
        this.group = group;
        this.topic = topic;
    }

    /** Whether the group has committed past every committed record before these offsets, by partition. */
    public boolean hasPassed(Map<Integer, Long> ends) {
        Map<Integer, Long> committed = cluster.committed(group, topic, reached);
        Map<Integer, Long> before = committedBefore;
        committedBefore = committed;
        return ends.entrySet().stream().allMatch(end -> {
            long position = committed.getOrDefault(end.getKey(), 0L);
            boolean standing = position == before.getOrDefault(end.getKey(), 0L);
            return position >= end.getValue() || (standing && onlyMarkers(end.getKey(), position, end.getValue()));
        });
    }

    /** Waits until the group has passed all that the topic holds now, and says whether that came within the limit. */
    public boolean awaitEnd(Duration limit) {
        long start = System.nanoTime();
        Map<Integer, Long> ends = cluster.ends(topic);
        while (!hasPassed(ends)) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            Utils.sleep(POLL_MILLIS);
        }
        return true;
    }

    /**
     * The end offsets less the committed ones, over all partitions. Where the group stands still with only markers and
     * aborted records to read, those do not count.
     */
    public long lag() {
        // In this order, so that no position is ahead of the end that it is held against.
        Map<Integer, Long> committed = cluster.committed(group, topic, reached);
        Map<Integer, Long> oldest = cluster.starts(topic);
        Map<Integer, Long> stable = cluster.stableEnds(topic);
        Map<Integer, Long> ends = cluster.ends(topic);
        Map<Integer, Long> before = committedBefore;
        committedBefore = committed;
        long lag = 0;
        for (var end : ends.entrySet()) {
            int partition = end.getKey();
            long position = Math.max(committed.getOrDefault(partition, 0L), oldest.getOrDefault(partition, 0L));
            long readable = stable.getOrDefault(partition, 0L);
            boolean standing = before.isEmpty() || Objects.equals(committed.get(partition), before.get(partition));
            if (standing && position < readable && onlyMarkers(partition, position, readable)) {
                position = readable;
            }
            lag += Math.max(0, end.getValue() - position);
        }
        return lag;
    }

    /** A group can stand still short of the end for ever, with only markers and aborted records ahead of it. */
    private boolean onlyMarkers(int partition, long from, long end) {
        Range range = new Range(from, end);
        if (range.equals(knownEmpty.get(partition))) {
            return true;
        }
        if (stalledAt.getOrDefault(partition, -1L) == from) {
            return false;
        }
        try (var records = cluster.read(topic, partition, from, end)) {
            boolean none = records.findAny().isEmpty();
            stalledAt.put(partition, none ? -1 : from);
            if (none) {
                knownEmpty.put(partition, range);
            }
            return none;
        }
    }

    private record Range(long from, long end) {}
}
