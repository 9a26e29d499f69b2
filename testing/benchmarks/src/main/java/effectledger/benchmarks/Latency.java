package effectledger.benchmarks;

import effectledger.benchmarks.workloads.Workload;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.kafka.Topics;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The time from a command's intended send to a committed read of its target's attributes, at a steady rate. Timing
 * from the intended send keeps a stall from hiding the commands that it held up.
 */
final class Latency {
    private static final int PER_SECOND = 2_000;
    private static final int COMMANDS = 4 * PER_SECOND;
    private static final long SPACING_NANOS = 1_000_000_000 / PER_SECOND;
    private static final String POSITION = "position";

    private Latency() {}

    static void againstCeiling(Kafka kafka, LedgerSide ledger, Workload workload, Figures all) {
        try (Ceiling ceiling = new Ceiling(kafka, ledger.pipeline, "latency")) {
            for (Figures figures : all.rounds()) {
                List<Command> commands = workload.next(COMMANDS);
                BitSet timed = timed(commands);
                double[] ours = {0};
                List<TopicSample> outputs = TopicSample.of(
                        ledger.pipeline, commands.size(), () -> ours[0] = ofLedger(ledger, commands, timed));
                ceiling.imitate(outputs.stream()
                        .map(Latency::withOneAttributesRecordEach)
                        .toList());
                double theirs = ofCeiling(ceiling.app, commands, timed);
                figures.add("latencyVsCeiling", ours[0] / theirs);
                figures.add("latencyP99Millis", ours[0]);
                figures.add("ceilingLatencyP99Millis", theirs);
            }
        }
    }

    /**
     * The commands whose showing can be told. Those of a match that opens share one game time, and the actors of one that
     * ends leave the topic. They are sent all the same.
     */
    private static BitSet timed(List<Command> commands) {
        Set<String> ending = commands.stream()
                .filter(command -> command.getType() == CommandType.end)
                .map(Command::getMatch)
                .collect(Collectors.toSet());
        BitSet timed = new BitSet();
        for (int i = 0; i < commands.size(); i++) {
            Command command = commands.get(i);
            timed.set(i, Objects.requireNonNull(command.getTMicros()) > 0 && !ending.contains(command.getMatch()));
        }
        return timed;
    }

    private static TopicSample withOneAttributesRecordEach(TopicSample output) {
        boolean tooFew =
                output.topic().apply(Topics.DEFAULT).equals(Topics.DEFAULT.attributes()) && output.perCommand() < 1;
        return tooFew ? new TopicSample(output.topic(), 1, output.sample()) : output;
    }

    /** A command shows once its target is published as of its time or later. */
    private static double ofLedger(LedgerSide ledger, List<Command> commands, BitSet timed) {
        Map<List<String>, Queue<Integer>> unseen = new HashMap<>();
        for (int i : timed.stream().toArray()) {
            List<String> target = List.of(
                    commands.get(i).getMatch(),
                    Objects.requireNonNull(commands.get(i).getTarget()));
            unseen.computeIfAbsent(target, key -> new ArrayDeque<>()).add(i);
        }
        var values = ledger.pipeline.settings.serde(ActorAttributes.class).deserializer();
        return p99(
                ledger.pipeline, commands.stream().map(ledger.pipeline::record).toList(), timed, (record, seen) -> {
                    if (record.value() == null) {
                        return;
                    }
                    ActorAttributes actor = values.deserialize(record.topic(), record.value());
                    Queue<Integer> waiting =
                            unseen.getOrDefault(List.of(actor.getMatch(), actor.getActor()), new ArrayDeque<>());
                    while (!waiting.isEmpty()
                            && Objects.requireNonNull(
                                            commands.get(waiting.element()).getTMicros())
                                    <= actor.getTMicros()) {
                        seen.accept(waiting.remove());
                    }
                });
    }

    private static double ofCeiling(ComparedApp compared, List<Command> commands, BitSet timed) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        for (Command command : commands) {
            ProducerRecord<byte[], byte[]> record = compared.pipeline.record(command);
            record.headers()
                    .add(
                            POSITION,
                            ByteBuffer.allocate(Integer.BYTES)
                                    .putInt(records.size())
                                    .array());
            records.add(record);
        }
        return p99(
                compared.pipeline,
                records,
                timed,
                (record, seen) -> seen.accept(
                        ByteBuffer.wrap(record.headers().lastHeader(POSITION).value())
                                .getInt()));
    }

    private static double p99(
            Pipeline pipeline,
            List<ProducerRecord<byte[], byte[]>> commands,
            BitSet timed,
            BiConsumer<ConsumerRecord<byte[], byte[]>, IntConsumer> recognise) {
        double[] millis = new double[commands.size()];
        BitSet unseen = (BitSet) timed.clone();
        try (KafkaConsumer<byte[], byte[]> consumer = atTheEnd(pipeline)) {
            long start = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < commands.size(); i++) {
                    LockSupport.parkNanos(start + i * SPACING_NANOS - System.nanoTime());
                    pipeline.send(commands.get(i));
                }
            });
            IntConsumer seen = position -> {
                if (unseen.get(position)) {
                    millis[position] = (System.nanoTime() - start - position * SPACING_NANOS) / 1e6;
                    unseen.clear(position);
                }
            };
            while (!unseen.isEmpty()) {
                var records = consumer.poll(Duration.ofMinutes(1));
                if (records.isEmpty() && records.nextOffsets().isEmpty()) {
                    throw new IllegalStateException(unseen.cardinality() + " commands never showed.");
                }
                records.forEach(record -> recognise.accept(record, seen));
            }
            sending.join();
        }
        return Figures.percentile(
                timed.stream().mapToDouble(position -> millis[position]).toArray(), 0.99);
    }

    private static KafkaConsumer<byte[], byte[]> atTheEnd(Pipeline pipeline) {
        Map<String, Object> config = pipeline.settings.clientConfig();
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        String topic = pipeline.settings.topics().attributes();
        Map<Integer, Long> ends = pipeline.cluster.ends(topic);
        consumer.assign(ends.keySet().stream()
                .map(partition -> new TopicPartition(topic, partition))
                .toList());
        ends.forEach((partition, end) -> consumer.seek(new TopicPartition(topic, partition), end));
        return consumer;
    }
}
