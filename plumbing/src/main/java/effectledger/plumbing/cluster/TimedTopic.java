package effectledger.plumbing.cluster;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** A topic by the age of its records: searching it by time, and deleting its old end. Calls fail as those of {@link Cluster} do. */
public record TimedTopic(Cluster cluster, String topic) {
    /** By partition, where the committed records end that come before the first with a timestamp as late as this. */
    public Map<Integer, Long> endsBefore(long time) {
        // In this order, so that a record which comes in between is not taken for an old one.
        Map<Integer, Long> ends = new TreeMap<>(cluster.stableEnds(topic));
        startsSince(time).forEach((partition, young) -> ends.merge(partition, young, Math::min));
        return ends;
    }

    /** The offset of the first record with a timestamp as late as this, for each partition that has one. */
    public Map<Integer, Long> startsSince(long time) {
        Map<Integer, Long> starts = cluster.offsets(topic, OffsetSpec.forTimestamp(Math.max(0, time)));
        starts.values().removeIf(offset -> offset < 0);
        oldest().forEach((partition, first) -> {
            if (first.timestamp() >= time) {
                starts.putIfAbsent(partition, first.offset());
            }
        });
        return starts;
    }

    /** The timestamp at the start of each partition that is not empty. */
    public Map<Integer, Long> firstTimestamps() {
        Map<Integer, Long> timestamps = new TreeMap<>();
        oldest().forEach((partition, first) -> timestamps.put(partition, first.timestamp()));
        return timestamps;
    }

    /** Deletes the records before an offset, for each of these partitions. */
    public void deleteBefore(Map<Integer, Long> offsets) {
        Map<TopicPartition, RecordsToDelete> fronts = offsets.entrySet().stream()
                .collect(Collectors.toMap(
                        front -> new TopicPartition(topic, front.getKey()),
                        front -> RecordsToDelete.beforeOffset(front.getValue())));
        Cluster.await(cluster.admin().deleteRecords(fronts).all());
    }

    /**
     * The first record of each partition that is not empty. A broker searches only the first segment that reaches a time,
     * and finds nothing if that one has been trimmed and is still on its disk. The record is then read instead.
     */
    private Map<Integer, OffsetAndTimestamp> oldest() {
        Map<Integer, OffsetAndTimestamp> oldest = new TreeMap<>();
        cluster.list(topic, OffsetSpec.forTimestamp(0), IsolationLevel.READ_UNCOMMITTED)
                .forEach((partition, found) -> {
                    if (found.offset() >= 0) {
                        oldest.put(partition, new OffsetAndTimestamp(found.offset(), found.timestamp()));
                    }
                });
        Map<Integer, Long> unsure = cluster.starts(topic);
        unsure.entrySet().removeIf(start -> start.getValue() == 0 || oldest.containsKey(start.getKey()));
        Map<Integer, Long> ends = unsure.isEmpty() ? Map.of() : cluster.ends(topic);
        unsure.forEach((partition, start) -> {
            try (var records = cluster.read(topic, partition, start, ends.getOrDefault(partition, start))) {
                records.filter(record -> record.timestamp() >= 0)
                        .findFirst()
                        .ifPresent(first ->
                                oldest.put(partition, new OffsetAndTimestamp(first.offset(), first.timestamp())));
            }
        });
        return oldest;
    }
}
