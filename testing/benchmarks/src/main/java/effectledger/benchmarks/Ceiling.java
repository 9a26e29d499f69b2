package effectledger.benchmarks;

import effectledger.schemas.Command;
import effectledger.schemas.kafka.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/**
 * What Kafka allows: a topology with no logic, state or changelog, which reads each command's bytes and writes as many
 * records to each public topic as the ledger did, taken from those that the ledger wrote.
 */
final class Ceiling implements AutoCloseable {
    /** The same commands through the ledger and then through the ceiling, with what the ledger wrote for them. */
    record Race(LedgerSide.Round ours, Traffic written, double ceilingSeconds) {
        double ratio() {
            return ceilingSeconds / ours.seconds();
        }

        double ceilingEventsPerSecond() {
            return ours.events() / ceilingSeconds;
        }
    }

    final ComparedApp app;
    private final Kafka kafka;
    private final Pipeline ledger;
    private volatile List<TopicSample> outputs = List.of();

    Ceiling(Kafka kafka, Pipeline ledger, String name) {
        this.kafka = kafka;
        this.ledger = ledger;
        app = start(new Pipeline(
                kafka, name + "-of-" + ledger.settings.topics().prefix().replace(".", "")));
    }

    Race race(List<Command> commands, Function<List<Command>, LedgerSide.Round> throughLedger) {
        List<LedgerSide.Round> ours = new ArrayList<>();
        Traffic before = kafka.traffic(ledger.settings.topics());
        imitate(TopicSample.of(ledger, commands.size(), () -> ours.add(throughLedger.apply(commands))));
        double seconds = app.seconds(commands);
        // Counted last, so that whatever the ledger went on to write is in it.
        return new Race(ours.get(0), kafka.traffic(ledger.settings.topics()).since(before), seconds);
    }

    void imitate(List<TopicSample> outputs) {
        this.outputs = outputs;
    }

    @Override
    public void close() {
        app.close();
    }

    @SuppressWarnings("removal") // The partitioner's one abstract method is the deprecated one.
    private ComparedApp start(Pipeline pipeline) {
        Topics topics = pipeline.settings.topics();
        Topology topology = new Topology()
                .addSource("commands", topics.commands())
                .addProcessor("imitate", () -> new Imitation(topics), "commands")
                .<byte[], ProducerRecord<byte[], byte[]>>addSink(
                        "publish",
                        (key, out, context) -> out.topic(),
                        new ByteArraySerializer(),
                        (topic, out) -> out.value(),
                        (topic, key, out, partitions) -> Optional.of(Set.of(Objects.requireNonNull(out.partition()))),
                        "imitate");
        return new ComparedApp(pipeline, topology, 0);
    }

    private final class Imitation extends ContextualProcessor<byte[], byte[], byte[], ProducerRecord<byte[], byte[]>> {
        private final Topics topics;
        private final double[] owed = new double[8];
        private final int[] written = new int[owed.length];

        Imitation(Topics topics) {
            this.topics = topics;
        }

        @Override
        public void process(Record<byte[], byte[]> command) {
            List<TopicSample> imitated = outputs;
            for (int i = 0; i < imitated.size(); i++) {
                TopicSample output = imitated.get(i);
                for (owed[i] += output.perCommand(); owed[i] >= 1; owed[i]--) {
                    ConsumerRecord<byte[], byte[]> real =
                            output.sample().get(written[i]++ % output.sample().size());
                    var out = new ProducerRecord<>(
                            output.topic().apply(topics), context().taskId().partition(), real.key(), real.value());
                    // A header is there only when latency is measured, and says when the command was due.
                    var headers = out.topic().equals(topics.attributes()) ? command.headers() : new RecordHeaders();
                    context().forward(new Record<>(out.key(), out, command.timestamp(), headers));
                }
            }
        }
    }
}
