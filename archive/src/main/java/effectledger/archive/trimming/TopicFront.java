package effectledger.archive.trimming;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.CommittedRange;
import effectledger.plumbing.cluster.TimedTopic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The old end of one topic. Kafka deletes only from there, so the first record that is still needed keeps all after it. */
final class TopicFront {
    /**
     * What the ledger can do without, apart from its age.
     *
     * @param before for a partition, an offset before which that is everything; those records are not even read
     * @param also asked of each record from there on
     * @param surety asked for each partition before it is looked at, and run before anything goes; it may wait, or throw
     */
    record Spare(
            IntToLongFunction before, Predicate<ConsumerRecord<byte[], byte[]>> also, IntFunction<Runnable> surety) {
        static final Spare ALL = before(partition -> Long.MAX_VALUE);

        /** Not even markers. */
        static final Spare NOTHING = before(partition -> -1);

        static Spare before(IntToLongFunction offsets) {
            return new Spare(offsets, record -> false, partition -> () -> {});
        }

        static Spare where(Predicate<ConsumerRecord<byte[], byte[]>> test) {
            return new Spare(partition -> 0, test, partition -> () -> {});
        }

        Spare once(IntFunction<Runnable> waits) {
            return new Spare(before, also, waits);
        }
    }

    /** So that a long backlog goes step by step, and the other topics have their turns. */
    private static final long MOST_READ_AT_ONCE = 1_000_000;

    private final String topic;
    private final Cluster cluster;
    private final TimedTopic timed;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Supplier<Spare> spare;
    private final Counter trimmed;
    private boolean more;
    private volatile double behindSeconds = Double.NaN;
    private volatile double behindOffsets = Double.NaN;

    TopicFront(
            String topic,
            Supplier<Spare> spare,
            Cluster cluster,
            KafkaConsumer<byte[], byte[]> consumer,
            MeterRegistry meters) {
        this.topic = topic;
        this.spare = spare;
        this.cluster = cluster;
        timed = new TimedTopic(cluster, topic);
        this.consumer = consumer;
        trimmed = Counter.builder("ledger.trimmed.offsets")
                .description("Offsets that this instance has deleted from the front of the topic")
                .tag("topic", topic)
                .register(meters);
        Gauge.builder("ledger.trimming.behind.seconds", () -> behindSeconds)
                .description("How long ago the oldest record on this instance's partitions fell due to be trimmed")
                .tag("topic", topic)
                .register(meters);
        Gauge.builder("ledger.trimming.behind.offsets", () -> behindOffsets)
                .description("Offsets on this instance's partitions that are old enough to trim, and still needed")
                .tag("topic", topic)
                .register(meters);
    }

    String topic() {
        return topic;
    }

    /** Deletes what can be spared of the records with a timestamp before a time. */
    void trim(Set<Integer> partitions, long before) {
        more = false;
        Map<Integer, Long> starts = cluster.starts(topic);
        Map<Integer, Long> due = timed.endsBefore(before);
        due.entrySet()
                .removeIf(end ->
                        !partitions.contains(end.getKey()) || end.getValue() <= starts.getOrDefault(end.getKey(), 0L));
        if (!due.isEmpty()) {
            Spare now = spare.get();
            List<Runnable> waits =
                    due.keySet().stream().map(now.surety()::apply).toList();
            Map<Integer, Long> fronts = new TreeMap<>();
            due.forEach((partition, end) ->
                    fronts.put(partition, firstNeeded(partition, starts.getOrDefault(partition, 0L), end, now)));
            waits.forEach(Runnable::run);
            delete(starts, fronts);
            due.replaceAll((partition, end) -> end - fronts.getOrDefault(partition, end));
            due.values().removeIf(left -> left == 0);
        }
        measure(due, before);
    }

    /** Whether the last call stopped only to let others have their turn. */
    boolean hasMore() {
        return more;
    }

    /** The figures of a round that failed are not known. */
    void forgetFigures() {
        more = false;
        behindSeconds = Double.NaN;
        behindOffsets = Double.NaN;
    }

    /** It reads on even where nothing more can be spared: markers left behind would keep their whole segment on disk. */
    private long firstNeeded(int partition, long start, long end, Spare spare) {
        long before = spare.before().applyAsLong(partition);
        if (before < 0) {
            return start;
        }
        long from = Math.max(start, before);
        if (from >= end) {
            return end;
        }
        long stop = Math.min(end, from + MOST_READ_AT_ONCE);
        OptionalLong needed = StreamSupport.stream(
                        new CommittedRange(consumer, new TopicPartition(topic, partition), from, stop), false)
                .filter(spare.also().negate())
                .mapToLong(ConsumerRecord::offset)
                .findFirst();
        more |= needed.isEmpty() && stop < end;
        return needed.orElse(stop);
    }

    private void delete(Map<Integer, Long> starts, Map<Integer, Long> fronts) {
        long offsets = fronts.entrySet().stream()
                .mapToLong(front -> front.getValue() - starts.getOrDefault(front.getKey(), 0L))
                .sum();
        if (offsets > 0) {
            timed.deleteBefore(fronts);
            trimmed.increment((double) offsets);
        }
    }

    private void measure(Map<Integer, Long> overdue, long before) {
        long oldest = overdue.isEmpty()
                ? before
                : timed.firstTimestamps().entrySet().stream()
                        .filter(first -> overdue.containsKey(first.getKey()))
                        .mapToLong(Map.Entry::getValue)
                        .reduce(before, Math::min);
        behindSeconds = (before - oldest) / 1000.0;
        behindOffsets = (double) Cluster.total(overdue);
    }
}
