package effectledger.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.GroupPosition;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.UnfinishedOffset;
import effectledger.plumbing.topics.TopicSetup;
import effectledger.projections.Projections;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.KafkaStreams;

/** The topics of one ledger, and the stopwatch for whichever application turns its commands into events. */
final class Pipeline implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    final Settings settings;
    final Cluster cluster;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Serializer<Command> serializer;
    private final Serializer<Event> events;

    Pipeline(Kafka kafka, String name) {
        settings = Settings.of(kafka.settings(name));
        TopicSetup.ensure(settings, Projections.ALL);
        cluster = new Cluster(settings);
        producer = cluster.producer();
        serializer = settings.serde(Command.class).serializer();
        events = settings.serde(Event.class).serializer();
    }

    ProducerRecord<byte[], byte[]> record(Command command) {
        String topic = settings.topics().commands();
        return new ProducerRecord<>(topic, command.getMatch().getBytes(UTF_8), serializer.serialize(topic, command));
    }

    void send(ProducerRecord<byte[], byte[]> record) {
        var unused = producer.send(record);
    }

    /** For history, with no processor. */
    void send(Event event) {
        String topic = settings.topics().events();
        send(new ProducerRecord<>(topic, event.getMatch().getBytes(UTF_8), events.serialize(topic, event)));
    }

    /** Waits until the processor has decided every command that was sent to it, and history has committed the events. */
    void awaitDecidedAndFiled() {
        producer.flush();
        awaitPassed(settings.processorId(), settings.topics().commands());
        awaitPassed(settings.historyId(), settings.topics().events());
    }

    private void awaitPassed(String group, String topic) {
        GroupPosition position = new GroupPosition(cluster, group, topic, UnfinishedOffset::finishedBefore);
        Map<Integer, Long> ends = cluster.ends(topic);
        await(() -> position.hasPassed(ends));
    }

    /** Waits until history has committed every event that was sent to it. */
    void awaitFiled() {
        producer.flush();
        String topic = settings.topics().events();
        Map<Integer, Long> ends = cluster.ends(topic);
        await(Duration.ofMillis(2), () -> reached(cluster.committed(settings.historyId(), topic), ends));
    }

    /**
     * The seconds until all that the commands give is committed. They are written while the application is paused, so
     * that producing them takes no CPU from it. The heap is collected first, or the application would pay for copying the
     * benchmark's own lists of commands.
     */
    double drain(KafkaStreams streams, List<Command> commands, BooleanSupplier worked) {
        streams.pause();
        commands.forEach(command -> send(record(command)));
        producer.flush();
        System.gc();
        return Figures.seconds(() -> {
            streams.resume();
            awaitRead(settings.processorId(), settings.topics().commands());
            await(worked);
            Map<Integer, Long> written = cluster.ends(settings.topics().events());
            await(() -> reached(committedEnds(written), written));
        });
    }

    /** Waits until the group has committed its way past every record. A transaction's marker may lie beyond. */
    void awaitRead(String group, String topic) {
        Map<Integer, Long> ends = new HashMap<>(cluster.ends(topic));
        if (!topic.equals(settings.topics().commands())) {
            ends.replaceAll((partition, end) -> end - 1);
        }
        await(() -> reached(cluster.committed(group, topic), ends));
    }

    static void await(BooleanSupplier condition) {
        await(Duration.ofMillis(20), condition);
    }

    private static void await(Duration pause, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("Nothing came of it within " + PATIENCE);
            }
            Utils.sleep(pause.toMillis());
        }
    }

    private Map<Integer, Long> committedEnds(Map<Integer, Long> partitions) {
        Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
        partitions
                .keySet()
                .forEach(each -> asked.put(new TopicPartition(settings.topics().events(), each), OffsetSpec.latest()));
        Map<Integer, Long> ends = new HashMap<>();
        Cluster.await(cluster.admin()
                        .listOffsets(asked, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all())
                .forEach((at, info) -> ends.put(at.partition(), info.offset()));
        return ends;
    }

    private static boolean reached(Map<Integer, Long> offsets, Map<Integer, Long> ends) {
        return ends.entrySet().stream().allMatch(end -> offsets.getOrDefault(end.getKey(), 0L) >= end.getValue());
    }

    @Override
    public void close() {
        producer.close();
        cluster.close();
    }
}
