package effectledger.server.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.order.Nonces;
import effectledger.formats.source.Wording;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.streams.UnfinishedOffset;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Reject;
import effectledger.schemas.Rules;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Receipt;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Writes to the commands and rules topics. */
public final class KafkaInput implements LedgerInput, AutoCloseable {
    private static final Duration ACKNOWLEDGED_WITHIN = Duration.ofSeconds(30);

    private final TopicCodec<Command> codec;
    private final Producer<byte[], byte[]> producer;
    private final Cluster cluster;
    private final String processorGroup;
    private final BrokerHealth brokers;
    private final RulesTopic rules;
    private final LedgerReader reader;

    public KafkaInput(Settings settings, Cluster cluster, BrokerHealth brokers, RulesTopic rules, LedgerReader reader) {
        this.codec = new TopicCodec<>(settings, settings.topics().commands(), Command.class, Retries.NONE);
        this.producer = cluster.producer();
        this.cluster = cluster;
        this.processorGroup = settings.processorId();
        this.brokers = brokers;
        this.rules = rules;
        this.reader = reader;
    }

    @Override
    public String publish(Rules model) {
        brokers.require();
        return rules.publish(model);
    }

    @Override
    public Receipt send(List<Command> commands) throws InterruptedException {
        brokers.require();
        rules.features().admit(commands, refused -> "Nothing was sent. Seq %s of match %s"
                .formatted(refused.getSeq(), Wording.quote(refused.getMatch())));
        Instant sentAt = Instant.now();
        Delivery delivery = new Delivery(commands.size());
        Map<String, Nonces> started = new HashMap<>();
        for (Command given : commands) {
            if (delivery.hasFailed()) {
                break;
            }
            Command command = withNonceOfItsStart(given, started);
            var record = new ProducerRecord<>(codec.topic(), command.getMatch().getBytes(UTF_8), codec.write(command));
            var unused = producer.send(record, delivery);
        }
        return new Receipt(sentAt, delivery.await());
    }

    /** If the start is a conflict, what came with it is then not taken for the first match's. */
    private static Command withNonceOfItsStart(Command command, Map<String, Nonces> started) {
        Nonces nonces = command.getType() == CommandType.start
                ? started.computeIfAbsent(command.getMatch(), match -> new Nonces())
                : started.get(command.getMatch());
        return nonces == null ? command : nonces.stamp(command);
    }

    @Override
    public long undecided(Receipt receipt) {
        brokers.require();
        return receipt.lengthFrom(cluster.committed(processorGroup, codec.topic(), UnfinishedOffset::finishedBefore));
    }

    @Override
    public Stream<Reject> rejectsSince(Instant since, IntPredicate partitions) {
        brokers.require();
        return reader.rejectsSince(since, partitions);
    }

    @Override
    public Optional<Instant> rejectsKeptSince(IntPredicate partitions) {
        brokers.require();
        return reader.rejectsKeptSince(partitions);
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
    }

    /** The acknowledgements of one request's records. */
    private static final class Delivery implements Callback {
        private final Map<Integer, Receipt.Span> spans = new ConcurrentHashMap<>();
        private final CompletableFuture<Map<Integer, Receipt.Span>> outcome = new CompletableFuture<>();
        private final AtomicInteger outstanding;

        Delivery(int records) {
            outstanding = new AtomicInteger(records);
            if (records == 0) {
                outcome.complete(Map.of());
            }
        }

        @Override
        public void onCompletion(RecordMetadata stored, @Nullable Exception failure) {
            if (failure != null) {
                outcome.completeExceptionally(failure);
                return;
            }
            spans.merge(stored.partition(), new Receipt.Span(stored.offset(), stored.offset()), Receipt.Span::join);
            if (outstanding.decrementAndGet() == 0) {
                outcome.complete(new TreeMap<>(spans));
            }
        }

        boolean hasFailed() {
            return outcome.isCompletedExceptionally();
        }

        Map<Integer, Receipt.Span> await() throws InterruptedException {
            try {
                return outcome.get(ACKNOWLEDGED_WITHIN.toSeconds(), TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException e) {
                String why = e.getCause() == null
                        ? "no answer in time"
                        : e.getCause().getMessage();
                throw new Unavailable(
                        "Kafka did not acknowledge every command (" + why
                                + "). Send them all again: repeats are harmless.",
                        e);
            }
        }
    }
}
